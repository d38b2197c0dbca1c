package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.stats.Interval;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** A logarithmic axis for ratios. It stops at a quarter and at double, so that one outlier cannot flatten the rest. */
record RatioScale(double low, double high) {
    /** Positions are percentages of the axis. {@code beyond} is an arrow if the estimate lies off it. */
    record Mark(double at, double from, double to, double unchanged, String beyond, Optional<Zone> zone) {}

    /** The side of the limit that fails. */
    record Zone(double start, double width, double edge) {}

    static RatioScale covering(List<Reading> readings) {
        double low = 0.85;
        double high = 1.15;
        for (Reading reading : readings) {
            if (reading.relative()) {
                double bound = reading.limit().map(Limit::bound).orElse(1.0);
                low = Math.min(low, Math.min(reading.observed().low(), bound));
                high = Math.max(high, Math.max(reading.observed().high(), bound));
            }
        }
        return new RatioScale(Math.max(0.25, low) / 1.06, Math.min(2, high) * 1.06);
    }

    List<Plot.Tick> ticks() {
        double span = high / low;
        DoubleStream ratios = span > 4
                ? DoubleStream.of(0.25, 0.5, 1, 2)
                : span > 1.9
                        ? DoubleStream.of(0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2)
                        : DoubleStream.of(0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5);
        return ratios.filter(ratio -> ratio > low && ratio < high)
                .mapToObj(ratio -> new Plot.Tick(at(ratio), Figures.percent(ratio)))
                .toList();
    }

    /** Empty for a reading that is no ratio. */
    Optional<Mark> mark(Reading reading) {
        if (!reading.relative()) {
            return Optional.empty();
        }
        Interval ratio = reading.observed();
        Optional<Zone> zone = reading.limit().map(limit -> {
            double edge = at(limit.bound());
            return limit.kind() == Limit.Kind.FLOOR ? new Zone(0, edge, edge) : new Zone(edge, 100 - edge, edge);
        });
        String beyond = ratio.value() < low ? "◀" : ratio.value() > high ? "▶" : "";
        return Optional.of(new Mark(at(ratio.value()), at(ratio.low()), at(ratio.high()), at(1), beyond, zone));
    }

    private double at(double ratio) {
        return 100 * Math.log(Math.max(low, Math.min(high, ratio)) / low) / Math.log(high / low);
    }
}
