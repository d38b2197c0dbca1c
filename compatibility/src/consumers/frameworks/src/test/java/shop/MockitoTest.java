package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.when;

import io.perfscenario.Sink;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;

@ExtendWith(MockitoExtension.class)
class MockitoTest {
    @Mock
    IntSupplier discount;

    @BeforeEach
    void stub() {
        when(discount.getAsInt()).thenReturn(5);
    }

    @Gated
    void table(Sink sink) {
        assertEquals(5, discount.getAsInt());
        sink.consume(new Prices().table());
    }
}
