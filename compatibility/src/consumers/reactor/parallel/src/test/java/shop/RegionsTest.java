package shop;

import io.perfscenario.Sink;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"north", "south"})
class RegionsTest {
    @Parameter
    String region;

    @Gated
    void table(Sink sink) {
        int tables = region.equals(System.getProperty("shop.slowRegion")) ? 100 : 1;
        for (int i = 0; i < tables; i++) {
            sink.consume(new Prices().table());
        }
    }
}
