package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.fork.count.runtime.Totals;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.UntimedCalls;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.protocol.WorkSample;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * In a counting fork: warms the scenario up, counts its calls, and writes the count. The number of calls follows from
 * their work, so that it is the same on every machine. Only calls that mostly wait, or have slow hooks, are limited
 * by the clock.
 */
public final class CountingDriver {
    /** Enough calls for the JDK to have finished generating code for reflection and method handles. */
    private static final int MAX_WARMUP_CALLS = 1023;

    private static final int MAX_COUNTED_CALLS = 1 << 16;

    /** Hooks may be slow. This limits the warm-up too. */
    private static final int MAX_RUNS = 16;

    private static final double WARMUP_WORK = 50e6;
    private static final double COUNTED_WORK = 400e6;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Even the interpreter on a busy machine is faster than this, so a call that is slower is waiting. */
    private static final double SLOW_NANOS_PER_UNIT = 30;

    /** Calls that cost this many times more than those they are compared with need not be as many. */
    private static final int GROSS = 8;

    private final CountingRewriter rewriter;
    private final BoundScenario subject;
    private final UntimedCalls calls;
    private final int threads;
    private final int callsPerRun;
    private final Map<String, Double> hooksCounters = new TreeMap<>();
    private final Map<String, Double> callsCounters = new TreeMap<>();
    private boolean inRun;
    private int leftInRun;
    private long made;

    private CountingDriver(CountingRewriter rewriter, BoundScenario subject, UntimedCalls calls, int threads) {
        this.rewriter = rewriter;
        this.subject = subject;
        this.calls = calls;
        this.threads = threads;
        callsPerRun = rewriter.request().iterations().orElse(Integer.MAX_VALUE);
    }

    public static void run(CountingRewriter rewriter, BoundScenario subject, int threads) throws Throwable {
        try (UntimedCalls calls = new UntimedCalls(subject, threads, Recorder::beginCall, Recorder::endCall)) {
            calls.bind();
            new CountingDriver(rewriter, subject, calls, threads).count().write(rewriter.folder());
        }
    }

    private WorkSample count() throws Throwable {
        WorkSampleBuilder builder = new WorkSampleBuilder(rewriter);
        CountedCalls chosen;
        try {
            chosen = warmUp();
            calls.endWarmup();
            rewriter.catchUp();
            if (callsPerRun <= chosen.counted()) {
                // Whole runs, so that what their hooks reset is paid for as often as it is when timed.
                endRun();
            }
            callsCounters.clear();
            builder.add(List.of(call(chosen.counted() / 2), call(chosen.counted() / 2)));
        } catch (Throwable thrown) {
            try {
                endRun();
            } catch (Throwable ofCleanUp) {
                thrown.addSuppressed(ofCleanUp);
            }
            throw thrown;
        }
        endRun();
        Map<String, Double> counters = new TreeMap<>();
        hooksCounters.forEach((name, sum) -> counters.put(name, sum / made / threads));
        callsCounters.forEach((name, sum) -> counters.merge(name, sum / chosen.counted() / threads, Double::sum));
        return builder.build(chosen, threads, counters);
    }

    /** Doubles the calls until they have done enough work, and sizes the count by the last of them. */
    private CountedCalls warmUp() throws Throwable {
        CountedCalls given = rewriter.request().calls().orElse(null);
        int allowance = given == null ? 1 : GROSS;
        int most = given == null ? (int) Math.min(MAX_WARMUP_CALLS, (long) MAX_RUNS * callsPerRun) : given.warmup();
        int done = 0;
        double work = 0;
        double workPerCall;
        double nanosPerCall = Double.MAX_VALUE;
        boolean waits;
        do {
            int step = Math.min(done + 1, most - done);
            prepareRun();
            long start = System.nanoTime();
            Totals totals = call(step);
            workPerCall = WorkSampleBuilder.work(totals) / step;
            nanosPerCall = Math.min(nanosPerCall, (double) (System.nanoTime() - start) / step);
            // The first call may take long only because it loads classes.
            waits = done > 0
                    && (!subject.beforeIteration().isEmpty()
                            || !subject.afterIteration().isEmpty()
                            || WorkSampleBuilder.leavesJava(totals))
                    && nanosPerCall > SLOW_NANOS_PER_UNIT * workPerCall;
            work += workPerCall * step;
            done += step;
        } while (done < most
                && work < allowance * WARMUP_WORK
                && !(waits && done * nanosPerCall > allowance * PATIENCE_NANOS / 4.0));
        double affordable = Math.min(
                COUNTED_WORK / Math.max(1, workPerCall), waits ? PATIENCE_NANOS / nanosPerCall : MAX_COUNTED_CALLS);
        int counted = Integer.highestOneBit((int) Math.max(2, Math.min(MAX_COUNTED_CALLS, allowance * affordable)));
        if (callsPerRun <= counted) {
            counted = 2 * callsPerRun * Math.max(1, Math.min(MAX_RUNS, counted / callsPerRun) / 2);
        }
        return new CountedCalls(done, given == null ? counted : Math.min(given.counted(), counted));
    }

    /** Makes the calls, with the run hooks wherever a run is full, and returns their work alone. */
    private Totals call(int count) throws Throwable {
        Totals all = new Totals();
        for (int left = count; left > 0; ) {
            prepareRun();
            int step = Math.min(left, leftInRun);
            Recorder.drainInto(new Totals());
            calls.call(step);
            calls.awaitBacklog();
            Recorder.drainInto(all);
            calls.counters().forEach((name, sum) -> callsCounters.merge(name, (double) sum, Double::sum));
            left -= step;
            leftInRun -= step;
            made += step;
        }
        return all;
    }

    private void prepareRun() throws Throwable {
        if (leftInRun == 0) {
            endRun();
            inRun = true;
            leftInRun = callsPerRun;
            calls.beforeRun();
            calls.awaitBacklog();
            addHooksCounters();
        }
    }

    private void endRun() throws Throwable {
        if (inRun) {
            inRun = false;
            leftInRun = 0;
            calls.afterRun();
            addHooksCounters();
        }
    }

    private void addHooksCounters() {
        calls.counters().forEach((name, sum) -> hooksCounters.merge(name, (double) sum, Double::sum));
    }
}
