package io.perfscenario.internal.fork.worker;

import io.perfscenario.Counters;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The counters of one JVM. Adding to one that exists allocates nothing. */
public final class CounterTotals implements Counters {
    private static final int MAX_COUNTERS = 100;

    private final Map<String, AtomicLong> counts = new ConcurrentHashMap<>();

    @Override
    public void add(String name, long count) {
        if (count < 0) {
            throw new IllegalArgumentException("Counter \"" + name + "\" cannot go down, but got " + count);
        }
        AtomicLong total = counts.get(name);
        (total == null ? create(name) : total).addAndGet(count);
    }

    private AtomicLong create(String name) {
        if (counts.size() >= MAX_COUNTERS) {
            throw new IllegalArgumentException(
                    "A scenario can have " + MAX_COUNTERS + " counters, and \"" + name + "\" is one more");
        }
        AtomicLong fresh = new AtomicLong();
        return Objects.requireNonNullElse(counts.putIfAbsent(name, fresh), fresh);
    }

    /** The counts since the last call. */
    public Map<String, Long> drain() {
        Map<String, Long> drained = new TreeMap<>();
        counts.forEach((name, total) -> drained.put(name, total.getAndSet(0)));
        return drained;
    }
}
