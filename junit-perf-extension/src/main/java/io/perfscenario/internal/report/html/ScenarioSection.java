package io.perfscenario.internal.report.html;

import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.report.CountedCauseText;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.report.RowStatus;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One scenario's part of {@code report.html}. It depends on no other scenario, so it is rendered only once. */
public record ScenarioSection(
        String headline,
        List<String> notes,
        String remedy,
        List<String> loosened,
        List<CountedCauseText.Line> countedCause,
        List<CauseView> cause,
        List<String> reached,
        List<Judged> checks,
        String mainMetric,
        List<MetricTables.VariantLine> variants,
        List<Samples> samples,
        List<Fact> facts) {

    /** The points that all of a scenario's lines of runs share, which bounds its size. */
    private static final int POINTS = 4000;

    record Judged(RowStatus status, String label, Reading reading, List<RatioScale.Mark> mark) {}

    /** The charts and figures of one variant, or of a scenario that has none. */
    record Samples(String variant, List<Key> legend, List<Plot> plots, List<MetricTables.MetricLine> metrics) {

        boolean compared() {
            return metrics.stream().anyMatch(line -> !line.reference().isEmpty());
        }
    }

    record Key(String style, String label) {}

    record Fact(String name, String value) {}

    public static String render(Result result) {
        return Templates.render(
                "scenario",
                new ScenarioSection(
                        result.headline(),
                        result.notes(),
                        result.remedy().orElse(""),
                        result.loosened(),
                        CountedCauseText.of(result),
                        result.cause().map(CauseView::of).stream().toList(),
                        ReachText.all(result.reached().orElse(List.of())),
                        checks(result),
                        result.isTimed() ? "Throughput" : "Work",
                        MetricTables.variants(result),
                        samples(result),
                        facts(result)));
    }

    private static List<Judged> checks(Result result) {
        String unit = result.workload().unit();
        RatioScale scale = RatioScale.covering(
                result.checks().stream().map(check -> Reading.of(check, unit)).toList());
        return result.checks().stream()
                .map(check -> {
                    Reading reading = Reading.of(check, unit);
                    return switch (check.status()) {
                        case HOLDS -> new Judged(RowStatus.PASSED, "Holds", reading, scale.mark(reading));
                        case OPEN -> new Judged(RowStatus.INCONCLUSIVE, "Undecided", reading, scale.mark(reading));
                        case BROKEN -> new Judged(RowStatus.REGRESSED, "Broken", reading, scale.mark(reading));
                    };
                })
                .toList();
    }

    private static List<Samples> samples(Result result) {
        int forks =
                result.sides().stream().mapToInt(side -> side.forks().size()).sum();
        RunsPlot runs = new RunsPlot(result.workload(), Math.max(2, Math.min(50, POINTS / Math.max(1, 2 * forks))));

        List<Samples> samples = new ArrayList<>();
        for (Result.VariantResult variant : result.allVariants()) {
            List<SideResult> sides = result.sides().stream()
                    .filter(side -> side.variant().equals(variant.name())
                            && !side.values().isEmpty())
                    .sorted(Comparator.comparing(SideResult::role))
                    .toList();
            List<Plot> plots = Stream.of(
                            runs.of(sides), DistributionPlot.of(sides, result.workload()), LatencyPlot.of(sides))
                    .flatMap(Optional::stream)
                    .toList();
            if (!plots.isEmpty() || !variant.metrics().isEmpty()) {
                samples.add(new Samples(
                        variant.name(),
                        sides.stream().map(ScenarioSection::key).toList(),
                        plots,
                        MetricTables.metrics(
                                variant.metrics(), result.workload().unit())));
            }
        }
        return samples;
    }

    private static Key key(SideResult side) {
        long unsettled = side.forks().stream().filter(fork -> !fork.settled()).count();
        return new Key(
                Plot.styleOf(side),
                (side.role() == SideResult.Role.NOW ? "Now: " : "Reference: ") + side.build() + ", "
                        + Figures.count(side.values().size(), "fork")
                        + (unsettled == 0 ? "" : ", " + unsettled + " still warming up"));
    }

    private static List<Fact> facts(Result result) {
        Machine machine = result.machine();
        Workload load = result.workload();
        String workload = Figures.count(load.threads(), "thread")
                + (load.opsPerCall() == 1
                        ? ""
                        : ", " + Figures.number((double) load.opsPerCall()) + " " + load.unit() + " a call")
                + load.callsPerSecond()
                        .map(rate -> ", " + Figures.number(rate) + " calls a second")
                        .orElse("")
                + load.keepFastest()
                        .map(kept -> ", fastest " + Figures.count(kept, "run") + " of each fork")
                        .orElse("");
        String jvms = result.sides().stream()
                .filter(side -> !side.jvm().isEmpty())
                .map(side -> side.jvm() + (side.collector().isEmpty() ? "" : ", " + side.collector()))
                .distinct()
                .collect(Collectors.joining("; "));
        return Stream.of(
                        new Fact("Scenario", result.scenario()),
                        new Fact("Compared with", result.against().orElse("")),
                        new Fact("Workload", workload),
                        new Fact("Machine", Phrases.hardware(machine)),
                        new Fact("Machine name", machine.name()),
                        new Fact("JVM", jvms.isEmpty() ? machine.jvm() + " " + machine.java() : jvms),
                        new Fact("Flags not passed to forks", String.join(" ", result.droppedJvmArgs())),
                        new Fact("Commit", result.commit().orElse("")),
                        new Fact("Shard", result.shard().orElse("")),
                        new Fact(
                                "Date",
                                result.date().truncatedTo(ChronoUnit.SECONDS) + ", took "
                                        + Figures.time(result.seconds() * 1e9)))
                .filter(fact -> !fact.value().isEmpty())
                .toList();
    }
}
