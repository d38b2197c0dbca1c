package shop;

import io.perfscenario.Sink;
import java.time.InstantSource;
import java.util.ServiceLoader;

class ClockCase {
    private final InstantSource clock = ServiceLoader.load(InstantSource.class).findFirst().orElseThrow();

    @Gated
    void now(Sink sink) {
        sink.consume(clock.millis());
    }
}
