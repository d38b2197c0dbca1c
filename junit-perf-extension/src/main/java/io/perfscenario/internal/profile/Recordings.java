package io.perfscenario.internal.profile;

import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.Run;
import io.perfscenario.internal.stats.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Turns a flight recording into costs per operation. */
public final class Recordings {
    private final Stacks stacks = new Stacks();
    private final Map<List<String>, Double> computing = new HashMap<>();
    private final Map<List<String>, Double> inNativeCode = new HashMap<>();
    private final Map<List<String>, Double> background = new HashMap<>();
    private final Map<List<String>, Double> waiting = new HashMap<>();
    private final Map<Long, List<Stacks.Stack>> allocating = new HashMap<>();
    private final Map<Long, Long> allocated = new HashMap<>();

    private Recordings() {}

    /**
     * Reads the samples that fall within the measured runs.
     *
     * @param withBackground whether other threads' computing counts as time
     * @param gcNanos the time of garbage collection per operation in forks that were not profiled, since profiling
     *     makes garbage of its own
     */
    public static Profile read(Path file, List<Span> runs, Workload workload, boolean withBackground, double gcNanos)
            throws IOException {
        Recordings recordings = new Recordings();
        try (RecordingFile events = new RecordingFile(file)) {
            while (events.hasMoreEvents()) {
                RecordedEvent event = events.readEvent();
                if (event.getStackTrace() != null && runs.stream().anyMatch(run -> run.covers(event.getStartTime()))) {
                    recordings.add(event);
                }
            }
        }
        return recordings.profile(runs, workload, withBackground, gcNanos);
    }

    private void add(RecordedEvent event) {
        Stacks.Stack stack = stacks.of(event.getStackTrace());
        boolean inScenario = stack.place() == Stacks.Place.SCENARIO;
        String type = event.getEventType().getName();
        if (type.equals("jdk.ObjectAllocationSample")) {
            long thread = event.getThread() == null ? 0 : event.getThread().getId();
            allocating.computeIfAbsent(thread, any -> new ArrayList<>()).add(stack);
            allocated.merge(thread, event.getLong("weight"), Long::sum);
        } else if (type.equals("jdk.ExecutionSample") && stack.place() != Stacks.Place.HARNESS) {
            (inScenario ? computing : background).merge(stack.frames(), 1.0, Double::sum);
        } else if (inScenario && type.equals("jdk.NativeMethodSample")) {
            inNativeCode.merge(stack.frames(), 1.0, Double::sum);
        } else if (inScenario) {
            waiting.merge(stack.frames(), (double) event.getDuration().toNanos(), Double::sum);
        }
    }

    /** Samples give only shares. How much time there is to share out comes from the meters. */
    private Profile profile(List<Span> runs, Workload workload, boolean withBackground, double gcNanos) {
        ToDoubleFunction<ToLongFunction<Run>> sum = figure ->
                Math.max(0, runs.stream().map(Span::run).mapToLong(figure).sum());
        double operations = sum.applyAsDouble(Run::calls) * workload.opsPerCall();
        double threadCpu = sum.applyAsDouble(Run::threadCpuNanos);
        double own = Math.max(
                threadCpu, sum.applyAsDouble(Run::nanos) * workload.threads() - sum.applyAsDouble(Run::queuedNanos));
        double paused = Math.min(own - threadCpu, sum.applyAsDouble(Run::gcMillis) * 1e6 * workload.threads());
        double waited = Math.min(own - paused, total(waiting));
        double running = own - paused - waited;
        // A wait that is too short for an event of its own, or of a kind that has none, shows as native code.
        double blocked = inNativeCode.isEmpty() ? 0 : computing.isEmpty() ? running : Math.max(0, running - threadCpu);

        Map<List<String>, Double> time = new HashMap<>();
        share(time, computing, running - blocked, List.of());
        share(time, inNativeCode, blocked, List.of(Stacks.WAITING));
        share(time, waiting, waited, List.of(Stacks.WAITING));
        double collecting = gcNanos * operations * workload.threads();
        share(time, Map.of(List.of(Stacks.GC), 1.0), collecting, List.of());
        double others = withBackground ? Math.max(0, sum.applyAsDouble(Run::processCpuNanos) - threadCpu) : 0;
        share(time, background, others, List.of());
        return new Profile(
                Profile.Costs.of(
                        time, (running + waited + collecting + (background.isEmpty() ? 0 : others)) / operations),
                Profile.Costs.of(allocation(), sum.applyAsDouble(Run::allocatedBytes) / operations));
    }

    /**
     * A sample's weight is all that its thread has allocated since the one before, which varies wildly and says
     * nothing about its own stack, so a thread's bytes are shared equally among its samples.
     */
    private Map<List<String>, Double> allocation() {
        Map<List<String>, Double> costs = new HashMap<>();
        allocating.forEach((thread, samples) -> samples.stream()
                .filter(stack -> stack.place() != Stacks.Place.HARNESS)
                .forEach(stack -> costs.merge(
                        stack.frames(), (double) allocated.getOrDefault(thread, 0L) / samples.size(), Double::sum)));
        return costs;
    }

    private static void share(
            Map<List<String>, Double> time, Map<List<String>, Double> samples, double nanos, List<String> leaf) {
        double total = total(samples);
        if (nanos > 0) {
            samples.forEach((stack, weight) -> time.merge(
                    Stream.concat(stack.stream(), leaf.stream()).toList(), nanos * weight / total, Double::sum));
        }
    }

    private static double total(Map<List<String>, Double> samples) {
        return samples.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
