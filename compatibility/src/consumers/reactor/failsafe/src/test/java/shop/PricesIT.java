package shop;

import io.perfscenario.Sink;

class PricesIT {
    @Gated
    void table(Sink sink) {
        sink.consume(new Prices().table());
    }
}
