package io.perfscenario.cli.results;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.result.Conditions;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkValues;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The forks of one scenario, variant or JMH benchmark, on one side of a comparison.
 *
 * @param forks empty if nothing was measured
 * @param limits its own, less those against another variant
 * @param machine {@link #UNKNOWN_MACHINE} for JMH, which does not record it
 * @param counted the counts of a scenario that was timed too, with the limits on them
 */
public record Sample(
        String title,
        Workload workload,
        List<ForkValues> forks,
        Origin origin,
        List<Limit> limits,
        Optional<Conditions> conditions,
        Machine machine,
        String jvm,
        Optional<Sample> counted) {
    static final Machine UNKNOWN_MACHINE = Machine.anyWith(0);

    /** By full name. */
    public static Map<String, Sample> in(List<ResultFolder> folders) {
        Map<String, Sample> samples = new TreeMap<>();
        for (ResultFolder folder : folders) {
            String module = folder.module().isEmpty() ? "" : folder.module() + ": ";
            BiConsumer<String, Sample> add = (name, sample) -> {
                if (samples.put(module + name, sample) != null) {
                    throw new PerfException(name + " has a result in " + folder.folder()
                            + " and in another folder. Name the results of one build.");
                }
            };
            folder.errors().forEach(error -> add.accept(error.scenario(), unmeasured(error.title(), Origin.UNKNOWN)));
            for (Result result : folder.results()) {
                if (folder.errors().stream().anyMatch(error -> error.scenario().equals(result.scenario()))) {
                    // The build ran it twice, and the error counts.
                    continue;
                }
                List<SideResult> sides = result.sides().stream()
                        .filter(side -> side.role() == SideResult.Role.NOW)
                        .toList();
                if (sides.isEmpty()) {
                    add.accept(result.scenario(), unmeasured(result.title(), Origin.of(result, Optional.empty())));
                }
                sides.forEach(side ->
                        add.accept(Phrases.withVariant(result.scenario(), side.variant()), of(result, side, side)));
            }
        }
        return samples;
    }

    /** The forks of {@code measured}, under the limits and conditions of this build's {@code side}. */
    private static Sample of(Result result, SideResult side, SideResult measured) {
        Optional<Sample> ofReference = result.side(side.variant(), SideResult.Role.REFERENCE)
                .filter(other -> other.role() != measured.role()
                        && !other.valuesOf(result.mainMetric()).isEmpty())
                .map(other -> of(result, side, other));
        Origin origin = Origin.of(result, ofReference);
        List<Limit> limits = Stream.concat(
                        side.conditions().stream().flatMap(conditions -> conditions.limits().stream()),
                        result.checks().stream()
                                .filter(check -> check.variant().equals(side.variant()))
                                .map(Check::limit))
                .filter(limit -> limit.needsReference() || !limit.isRelative())
                .distinct()
                .toList();
        if (!result.hasTimings()) {
            return of(result, side, origin, measured.counts().orElseThrow(), limits, Optional.empty());
        }
        List<Limit> onCounts =
                limits.stream().filter(limit -> limit.metric().isCounted()).toList();
        List<Limit> onTime =
                limits.stream().filter(limit -> !limit.metric().isCounted()).toList();
        Optional<Sample> counted =
                measured.counts().map(counts -> of(result, side, origin, counts, onCounts, Optional.empty()));
        return of(result, side, origin, measured.values(), onTime, counted);
    }

    private static Sample of(
            Result result,
            SideResult side,
            Origin origin,
            List<ForkValues> forks,
            List<Limit> limits,
            Optional<Sample> counted) {
        return new Sample(
                Phrases.withVariant(result.title(), side.variant()),
                result.workload(),
                forks,
                origin,
                limits,
                side.conditions(),
                result.machine(),
                side.jvm(),
                counted);
    }

    boolean isCounted() {
        return ForkValues.hold(forks, Metric.WORK);
    }

    /** What to set another side's counts against. */
    Sample counts() {
        return counted.orElse(this);
    }

    SideResult as(SideResult.Role role, String build) {
        return new SideResult("", role, build, jvm, "", List.of(), forks, List.of(), conditions, Optional.of(forks));
    }

    static Sample unmeasured(String title, Origin origin) {
        return new Sample(
                title,
                Workload.PLAIN,
                List.of(),
                origin,
                List.of(),
                Optional.empty(),
                UNKNOWN_MACHINE,
                "",
                Optional.empty());
    }
}
