package shop

import io.perfscenario.PerfLimit
import io.perfscenario.PerfScenario
import io.perfscenario.Sink
import org.mockito.Mockito
import kotlin.coroutines.Continuation
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.resume
import kotlin.coroutines.startCoroutine
import kotlin.coroutines.suspendCoroutine

class Stock {
    val waiting = ArrayDeque<Continuation<Unit>>()

    fun find(id: Int) = id

    suspend fun reserve(): Int {
        repeat(2) { suspendCoroutine { waiting.add(it) } }
        return 1
    }
}

class CountedCase {
    private val stock = Stock()
    private val mock = Mockito.mock(Stock::class.java, Mockito.withSettings().stubOnly())

    @PerfScenario(minThroughputPercent = 0.0, forks = 1, iterations = 4)
    @PerfLimit(calls = "shop.Stock#reserve", max = "99")
    @PerfLimit(calls = "shop.Stock#find", max = "99")
    fun calls(sink: Sink) {
        suspend { stock.reserve() }.startCoroutine(Continuation(EmptyCoroutineContext) { sink.consume(it) })
        while (stock.waiting.isNotEmpty()) {
            stock.waiting.removeFirst().resume(Unit)
        }
        sink.consume((1..50).toList().stream().map(mock::find).toList())
    }
}
