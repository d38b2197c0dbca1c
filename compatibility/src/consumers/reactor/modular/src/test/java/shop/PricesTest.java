package shop;

import io.perfscenario.Sink;
import java.util.ServiceLoader;

class PricesTest {
    private final Prices prices = ServiceLoader.load(Prices.class).findFirst().orElseThrow();

    @Gated
    void table(Sink sink) {
        sink.consume(prices.table());
    }
}
