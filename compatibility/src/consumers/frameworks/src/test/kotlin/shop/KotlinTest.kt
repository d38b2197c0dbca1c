package shop

import io.perfscenario.Sink

class KotlinTest {
    @Gated
    fun `builds the table`(sink: Sink) {
        sink.consume(Prices().table())
    }
}
