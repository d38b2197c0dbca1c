package io.perfscenario.benchmarks;

import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The bodies as PerfScenario runs them. */
@SuppressWarnings("NullAway.Init")
class Scenarios {
    private final Tiny tiny = new Tiny();
    private Body body;

    @BeforeEach
    void open() throws Exception {
        body = Body.chosen();
    }

    @AfterEach
    void close() {
        body.close();
    }

    @PerfScenario
    void usual(Sink sink) throws Exception {
        sink.consume(body.call());
    }

    @PerfScenario(forks = 2)
    void empty() {}

    @PerfScenario(forks = 2)
    void nanoseconds(Sink sink) {
        sink.consume(tiny.nanoseconds());
    }

    @PerfScenario(forks = 2)
    void object(Sink sink) {
        sink.consume(tiny.object());
    }

    @PerfScenario(forks = 2)
    void microsecond(Sink sink) {
        sink.consume(tiny.microsecond());
    }
}
