package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.report.CauseText;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.MetricTables;
import io.perfscenario.internal.report.Phrases;
import io.perfscenario.internal.report.ReachText;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.report.RowStatus;
import io.perfscenario.internal.report.Table;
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
public record ScenarioSection(Result result) {
    /** The points that all of a scenario's lines of runs share, which bounds its size. */
    private static final int POINTS = 4000;

    record Judged(RowStatus status, String label, Reading reading, Optional<RatioScale.Mark> mark) {}

    /** The charts and figures of one variant, or of a scenario that has none. */
    record Samples(String variant, List<Key> legend, List<Plot> plots, Table metrics) {}

    record Key(String style, String label) {}

    public static String render(Result result) {
        return Templates.render("scenario", new ScenarioSection(result));
    }

    Table cause() {
        return CauseText.of(result);
    }

    Optional<FlameGraph> flame() {
        return result.cause().flatMap(FlameGraph::of);
    }

    List<String> reached() {
        return ReachText.all(result.reached().orElse(List.of()));
    }

    List<Table> variants() {
        return MetricTables.variants(result);
    }

    List<Judged> checks() {
        RatioScale scale = RatioScale.covering(
                result.checks().stream().map(check -> Reading.of(result, check)).toList());
        return result.checks().stream()
                .map(check -> {
                    Reading reading = Reading.of(result, check);
                    return switch (check.status()) {
                        case HOLDS -> new Judged(RowStatus.PASSED, "Holds", reading, scale.mark(reading));
                        case OPEN -> new Judged(RowStatus.INCONCLUSIVE, "Undecided", reading, scale.mark(reading));
                        case BROKEN -> new Judged(RowStatus.REGRESSED, "Broken", reading, scale.mark(reading));
                    };
                })
                .toList();
    }

    List<Samples> samples() {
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
            List<Plot> plots = Stream.concat(runs.of(sides).stream(), LatencyPlot.of(sides).stream())
                    .toList();
            if (!plots.isEmpty() || !variant.metrics().isEmpty()) {
                List<Key> legend = sides.stream().map(ScenarioSection::key).toList();
                samples.add(new Samples(
                        variant.name(),
                        legend,
                        plots,
                        MetricTables.metrics(variant, result.workload().unit())));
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

    String hardware() {
        return Phrases.hardware(result.machine());
    }

    String workload() {
        Workload load = result.workload();
        return Figures.count(load.threads(), "thread")
                + (load.opsPerCall() == 1
                        ? ""
                        : ", " + Figures.number((double) load.opsPerCall()) + " " + load.unit() + " a call")
                + load.callsPerSecond()
                        .map(rate -> ", " + Figures.number(rate) + " calls a second")
                        .orElse("")
                + load.keepFastest()
                        .map(kept -> ", fastest " + Figures.count(kept, "run") + " of each fork")
                        .orElse("");
    }

    String jvms() {
        String jvms = result.sides().stream()
                .filter(side -> !side.jvm().isEmpty())
                .map(side -> side.jvm() + (side.collector().isEmpty() ? "" : ", " + side.collector()))
                .distinct()
                .collect(Collectors.joining("; "));
        return jvms.isEmpty() ? result.machine().jvm() + " " + result.machine().java() : jvms;
    }

    String date() {
        return result.date().truncatedTo(ChronoUnit.SECONDS) + ", took " + Figures.time(result.seconds() * 1e9);
    }
}
