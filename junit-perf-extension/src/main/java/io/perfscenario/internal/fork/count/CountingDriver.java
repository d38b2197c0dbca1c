package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.agent.Agent;
import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.fork.count.runtime.Totals;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.ChildCpu;
import io.perfscenario.internal.fork.worker.ScenarioThreads;
import io.perfscenario.internal.fork.worker.ThreadState;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.GrowthPlan;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.WorkSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * In a counting fork: warms the scenario up and counts its calls. The number of calls follows from
 * their work, so that it is the same on every machine. Only calls that mostly wait, or have slow hooks, are limited
 * by the clock.
 */
public final class CountingDriver {
    /** Enough calls for the JDK to have finished generating code for reflection and method handles. */
    private static final int MAX_WARMUP_CALLS = 1024;

    private static final int MAX_COUNTED_CALLS = 1 << 16;

    /** Hooks may be slow. This limits the warm-up too. */
    private static final int MAX_RUNS = 16;

    private static final double WARMUP_WORK = 50e6;
    private static final double COUNTED_WORK = 400e6;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Even the interpreter on a busy machine is faster than this, so a call that is slower is waiting. */
    private static final double SLOW_NANOS_PER_UNIT = 30;

    /** The second half of the calls must do at least this share of the first's work, or they were still warming up. */
    private static final double SETTLED = 0.99;

    /** While work falls, the calls double until they do this many times the work of the first. */
    private static final int MAX_EXTENSION = 3;

    private static final int MIN_GROWTH_CALLS = 32;

    /** Calls that cost this many times more than those they are compared with need not be as many. */
    private static final int GROSS = 8;

    private final CountingRewriter rewriter = (CountingRewriter) Agent.running().rewriter();
    private final BoundScenario subject;
    private final ScenarioThreads threads;
    private final CountRequest request;
    private final int callsPerRun;
    private final List<CountingSink> sinks = new ArrayList<>();
    private final Map<String, Double> hooksCounters = new TreeMap<>();
    private final Map<String, Double> callsCounters = new TreeMap<>();

    /** In a growth test, so that calls which add to their input add in proportion to its size. */
    private final int mostCalls = Math.min(
            MAX_COUNTED_CALLS / 2,
            Math.max(MIN_GROWTH_CALLS, Integer.getInteger(GrowthPlan.SIZE_PROPERTY, MAX_COUNTED_CALLS)));

    private int leftInRun;
    private long made;

    private CountingDriver(BoundScenario subject, ScenarioThreads threads, CountRequest request) {
        this.subject = subject;
        this.threads = threads;
        this.request = request;
        callsPerRun = request.iterations().orElse(Integer.MAX_VALUE);
    }

    /** If the request leaves the calls open, {@code onChoice} learns them before they are made. */
    public static WorkSample count(
            BoundScenario subject, Workload workload, CountRequest request, Io.Consumer<CountedCalls> onChoice)
            throws Throwable {
        try (ScenarioThreads threads = new ScenarioThreads(subject, workload.threads())) {
            return new CountingDriver(subject, threads, request).count(workload, onChoice);
        }
    }

    private WorkSample count(Workload workload, Io.Consumer<CountedCalls> onChoice) throws Throwable {
        Recorder.beginScenario();
        threads.bind(Recorder::endCall, lazyValues -> {
            sinks.add(new CountingSink(lazyValues));
            return sinks.get(sinks.size() - 1);
        });
        WorkSampleBuilder builder = new WorkSampleBuilder(rewriter, request.patterns());
        CountedCalls chosen = warmUp();
        if (request.calls().isEmpty()) {
            onChoice.accept(chosen);
        }
        sinks.forEach(CountingSink::endWarmup);
        rewriter.catchUp();
        ChildCpu children = new ChildCpu();
        int half = chosen.counted() / 2;
        List<Totals> halves = callTwice(half);
        double firstWork = WorkSampleBuilder.work(halves.get(0));
        while (falls(halves)
                && half < MAX_COUNTED_CALLS
                && WorkSampleBuilder.work(halves.get(1)) < MAX_EXTENSION * firstWork) {
            half *= 2;
            halves = callTwice(half);
        }
        double share = Math.min(
                1, WorkSampleBuilder.work(halves.get(1)) / half / Math.max(1, firstWork) * chosen.counted() / 2);
        WorkSample.Fall fall = new WorkSample.Fall(share, !falls(halves) || share > WorkSample.Fall.REAL);
        boolean childWorked = children.nanos().isPresent();
        builder.add(halves);
        endRun();
        int counted = 2 * half;

        // The operations in one call on each thread.
        double operations = (double) workload.threads() * workload.opsPerCall();
        Map<String, Double> counters = new TreeMap<>();
        hooksCounters.forEach((name, sum) -> counters.put(name, sum / made / operations));
        callsCounters.forEach((name, sum) -> counters.merge(name, sum / counted / operations, Double::sum));
        return builder.build(chosen, counted * operations, counters, fall, childWorked);
    }

    private List<Totals> callTwice(int half) throws Throwable {
        if (callsPerRun <= 2 * half) {
            // Whole runs, so that what their hooks reset is paid for as often as it is when timed.
            endRun();
        }
        callsCounters.clear();
        rewriter.statements().clear();
        return List.of(call(half), call(half));
    }

    private static boolean falls(List<Totals> halves) {
        return WorkSampleBuilder.work(halves.get(1)) < SETTLED * WorkSampleBuilder.work(halves.get(0));
    }

    /**
     * Doubles the calls until they have done enough work, and sizes the count by the last of them. The first call says
     * nothing of the others: it may start a whole framework.
     */
    private CountedCalls warmUp() throws Throwable {
        CountedCalls given = request.calls().orElse(null);
        int allowance = given == null ? 1 : GROSS;
        int most = given == null
                ? (int) Math.min(Math.min(mostCalls, MAX_WARMUP_CALLS), (long) MAX_RUNS * callsPerRun)
                : given.warmup();
        int done = 0;
        double work = 0;
        double workPerCall;
        double nanosPerCall = Double.MAX_VALUE;
        boolean waits;
        do {
            int step = Math.min(Math.max(1, done), most - done);
            prepareRun();
            long start = System.nanoTime();
            Totals totals = call(step);
            workPerCall = WorkSampleBuilder.work(totals) / step;
            nanosPerCall = Math.min(nanosPerCall, (double) (System.nanoTime() - start) / step);
            // The first call may take long only because it loads classes.
            waits = done > 0
                    && (threads.state(0).hasHooks() || WorkSampleBuilder.leavesJava(totals))
                    && nanosPerCall > SLOW_NANOS_PER_UNIT * workPerCall;
            work += done > 0 ? workPerCall * step : 0;
            done += step;
        } while (done < most
                && work < allowance * WARMUP_WORK
                && !(waits && done * nanosPerCall > allowance * PATIENCE_NANOS / 4.0));
        double affordable = Math.min(
                COUNTED_WORK / Math.max(1, workPerCall), waits ? PATIENCE_NANOS / nanosPerCall : MAX_COUNTED_CALLS);
        int counted = Integer.highestOneBit((int) Math.max(2, Math.min(MAX_COUNTED_CALLS, allowance * affordable)));
        counted = Math.min(counted, 2 * mostCalls);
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
            threads.call(thread -> callOn(threads.state(thread), step));
            threads.awaitBacklog();
            Recorder.drainInto(all);
            drainCountersInto(callsCounters);
            left -= step;
            leftInRun -= step;
            made += step;
        }
        return all;
    }

    private static void callOn(ThreadState thread, int count) throws Throwable {
        for (int done = 0; done < count && !thread.isStopped(); done++) {
            thread.beforeCall();
            Recorder.beginCall();
            try {
                thread.call(1);
            } finally {
                Recorder.endCall();
            }
            thread.afterCall();
        }
    }

    private void prepareRun() throws Throwable {
        if (leftInRun == 0) {
            endRun();
            leftInRun = callsPerRun;
            threads.beginRun();
            threads.awaitBacklog();
            drainCountersInto(hooksCounters);
        }
    }

    private void endRun() throws Throwable {
        leftInRun = 0;
        threads.endRun();
        drainCountersInto(hooksCounters);
    }

    private void drainCountersInto(Map<String, Double> sums) {
        subject.counters().drain().forEach((name, sum) -> sums.merge(name, (double) sum, Double::sum));
    }
}
