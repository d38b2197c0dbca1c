package shop;

import io.perfscenario.Sink;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest(classes = Prices.class)
class SpringTest {
    @Autowired
    Prices prices;

    @Gated
    void table(Sink sink) {
        sink.consume(prices.table());
    }
}
