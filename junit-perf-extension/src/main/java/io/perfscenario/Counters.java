package io.perfscenario;

/**
 * A parameter for counts of your own, which are reported per operation and can be gated with {@link PerfLimit}. Any
 * thread may add to it.
 *
 * <pre>{@code
 * @PerfScenario
 * @PerfLimit(counter = "statements", max = "2")
 * void loadOrder(Counters counters) {
 *     counters.add("statements", orders.load(42).statementCount());
 * }
 * }</pre>
 */
public interface Counters {

    /**
     * Adds to a counter. A scenario can have up to 100 of them.
     *
     * @param name the counter's name
     * @param count how many more; zero or above
     */
    void add(String name, long count);
}
