package io.perfscenario.internal.flow;

import io.perfscenario.internal.evidence.Observation;
import io.perfscenario.internal.measure.Arrangement;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.measure.MadeUpFailures;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.TimedFork;
import io.perfscenario.internal.measure.TimedRound;
import io.perfscenario.internal.os.CpuQuota;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.GrowthPlan;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.profile.CallGraph;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.reach.Changes;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Forks that start no JVM. They answer as their fields say, and log each step with the JVMs that it would start. */
final class ScriptedForks implements Forks {
    private static final long RUN_NANOS = 200_000_000;
    private static final Profile.Costs COSTS = new Profile.Costs(
            1000, Map.of("shop.Cart.total", 1000.0), List.of(new Profile.Frame(0, "shop.Cart.total", 1000)));

    /** What one build does. Each function takes the number of its earlier forks of that kind. */
    static final class Code {
        IntToDoubleFunction nanos = fork -> 1000;
        IntToDoubleFunction work = fork -> 1000;
        IntToDoubleFunction bytes = fork -> 64;
        double countedBytes = 64;
        double calls = 4;
        double computing = 1;
        List<String> gaps = List.of();
        WorkSample.Fall fall = WorkSample.Fall.NONE;
        boolean childWorks;
        Map<Path, List<String>> loaded = Map.of();
        Predicate<Step> failsAt = step -> false;
        Throwable thrown = new IllegalStateException("Broken");
    }

    final Code now = new Code();
    final Code reference = new Code();
    final List<Step> steps = new ArrayList<>();
    List<Difference> met = List.of(new Difference(Difference.Kind.METHOD, "shop.Cart.total"));
    Changes changes = Changes.between(List.of(), List.of());
    Arrangement needed = Arrangement.TURNS;
    String collector = "Serial";
    Duration roundTime = Duration.ofSeconds(1);
    int closed;

    /** How many slots hold forks of an earlier scenario. */
    int keptSlots;

    private final Map<List<Object>, Integer> made = new HashMap<>();

    /** Such as {@code watch time2 time2 count2}: each step that starts JVMs, with their number if it is over one. */
    String log() {
        return steps.stream()
                .filter(step -> !sides(step).isEmpty())
                .map(step -> (step instanceof Step.Profile
                                ? "profile"
                                : step.getClass().getSimpleName().toLowerCase(Locale.ROOT))
                        + (sides(step).size() > 1 ? sides(step).size() : ""))
                .collect(Collectors.joining(" "));
    }

    <T extends Step> List<T> all(Class<T> kind) {
        return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private static List<Side> sides(Step step) {
        if (step instanceof Step.Watch watch) {
            return List.of(watch.variant().now());
        }
        if (step instanceof Step.Count count) {
            return count.sides();
        }
        if (step instanceof Step.Time time) {
            return time.round().sides();
        }
        return step instanceof Step.Profile profile ? List.of(profile.side()) : List.of();
    }

    @Override
    public Observation run(Step step) {
        steps.add(step);
        if (steps.size() > 100) {
            throw new AssertionError("The planner does not end: " + log());
        }
        for (Side side : sides(step)) {
            if (codeOf(side).failsAt.test(step)) {
                throw MadeUpFailures.of(side, codeOf(side).thrown);
            }
        }
        if (step instanceof Step.Diff diff) {
            return new Observation.Diffed(diff.variant().name(), changes);
        }
        if (step instanceof Step.Watch watch) {
            return new Observation.Watched(watch.variant().name(), met, Set.of(), true);
        }
        if (step instanceof Step.Count count) {
            return new Observation.Counted(
                    count.request().patterns(),
                    each(count.sides(), side -> counted(side, count.request(), isKept(count.slot()))),
                    roundTime);
        }
        if (step instanceof Step.Time time) {
            boolean isKnown = needed == Arrangement.TURNS
                    || all(Step.Time.class).stream()
                            .anyMatch(it -> !it.round().checksPauses().isEmpty());
            TimedRound round = new TimedRound(
                    each(time.round().sides(), this::timed),
                    isKnown ? needed : Arrangement.TURNS,
                    false,
                    isKept(time.slot()));
            return new Observation.Timed(
                    time.round().arrangement(),
                    !time.round().checksPauses().isEmpty(),
                    round,
                    roundTime,
                    CpuQuota.Periods.NONE);
        }
        return new Observation.Profiled(sides(step).get(0), new Profile(COSTS, COSTS));
    }

    private static <T> Map<Side, T> each(List<Side> sides, Function<Side, T> fork) {
        return sides.stream().collect(Collectors.toMap(side -> side, fork));
    }

    private boolean isKept(Optional<Integer> slot) {
        return slot.isPresent() && slot.get() < keptSlots;
    }

    private Code codeOf(Side side) {
        return side.isReference() ? reference : now;
    }

    private int earlier(Side side, String kind) {
        return made.merge(List.of(side, kind), 1, Integer::sum) - 1;
    }

    private TimedFork timed(Side side) {
        Code code = codeOf(side);
        int fork = earlier(side, "timed");
        long calls = Math.round(RUN_NANOS / code.nanos.applyAsDouble(fork));
        long cpu = Math.round(RUN_NANOS * code.computing);
        Run run = new Run(
                calls, RUN_NANOS, cpu, 0, cpu, Math.round(calls * code.bytes.applyAsDouble(fork)), 0, 0, Map.of());
        ProbeSample probe = new ProbeSample(1000, 10_000_000, 10_000_000);
        ForkSample sample = new ForkSample(
                List.of(run, run, run), List.of(run, run), List.of(probe, probe), Optional.empty(), true);
        return new TimedFork(sample, new Jvm("HotSpot 17", collector, 2), code.loaded, false);
    }

    /** A growth test's work is multiplied by its size. */
    private CountedFork counted(Side side, CountRequest request, boolean reused) {
        Code code = codeOf(side);
        double work = code.work.applyAsDouble(earlier(side, "counted"))
                * Integer.parseInt(side.properties().getOrDefault(GrowthPlan.SIZE_PROPERTY, "1"));
        Map<String, Double> metrics =
                new HashMap<>(Map.of(Metric.WORK.key(), work, Metric.ALLOCATION.key(), code.countedBytes));
        request.patterns().forEach(pattern -> metrics.put(Metric.calls(pattern).key(), code.calls));
        CallGraph graph = new CallGraph(
                List.of(new CallGraph.Call(CallGraph.ROOT, "shop.Cart.total", CallGraph.Origin.PROJECT, 1, metrics)),
                true);
        CountedCalls calls = request.calls().orElse(new CountedCalls(steps.size(), 64));
        return new CountedFork(
                new WorkSample(
                        calls, metrics, graph, List.of(), code.gaps, code.fall, code.childWorks, Optional.empty()),
                new Jvm("HotSpot 17", "G1", 4),
                code.loaded,
                false,
                reused);
    }

    @Override
    public void close() {
        closed++;
    }
}
