package io.perfscenario.internal.report;

import io.perfscenario.internal.model.Interval;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.MetricResult;
import io.perfscenario.internal.model.Result;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A result's variants as tables for the console. */
final class ConsoleVariants {
    private final Result result;
    private final String unit;

    ConsoleVariants(Result result) {
        this.result = result;
        unit = result.workload().unit();
    }

    /** A table for throughput, for each limited measure and for each counter. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        Set<Measure> measures = new LinkedHashSet<>(List.of(Measure.THROUGHPUT));
        result.checks().forEach(check -> measures.add(check.limit().measure()));
        result.metrics().keySet().stream()
                .map(Measure::new)
                .filter(Measure::isCounter)
                .forEach(measures::add);
        for (Measure measure : result.variants().isEmpty() ? Set.<Measure>of() : measures) {
            ConsoleTable table = new ConsoleTable();
            boolean withCosts = measure.equals(Measure.THROUGHPUT);
            table.add(
                    measure.label(),
                    "forks",
                    "mean",
                    "sd",
                    "99% interval",
                    "first = 100",
                    withCosts ? "thread CPU and allocation per op" : "");
            for (Result.VariantResult variant : result.variants()) {
                MetricResult metric = variant.metrics().get(measure.key());
                if (metric != null) {
                    table.add(
                            variant.name(),
                            String.valueOf(metric.count()),
                            Figures.value(measure, metric.value(), unit),
                            metric.count() < 2 ? "-" : Figures.value(measure, metric.sd(), unit),
                            Figures.value(measure, metric.low(), unit) + " to "
                                    + Figures.value(measure, metric.high(), unit),
                            metric.ofFirst().map(ConsoleVariants::normalised).orElse("-"),
                            withCosts ? costs(variant) : "");
                }
            }
            lines.add("");
            lines.addAll(table.lines());
        }
        return lines;
    }

    private String costs(Result.VariantResult variant) {
        return Stream.of(Measure.THREAD_CPU_TIME, Measure.ALLOCATION)
                .map(measure -> Optional.ofNullable(variant.metrics().get(measure.key()))
                        .map(metric -> Figures.value(measure, metric.value(), unit))
                        .orElse("-"))
                .collect(Collectors.joining(", "));
    }

    private static String normalised(Interval ratio) {
        String range = " (" + Figures.percent(ratio.low()) + " to " + Figures.percent(ratio.high()) + ")";
        return (Figures.percent(ratio.value()) + (ratio.low() == ratio.high() ? "" : range)).replace("%", "");
    }
}
