package io.perfscenario.internal.report.html;

import io.perfscenario.internal.result.SideResult;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A chart, ready to draw. Positions are percentages from the left and from the top.
 *
 * @param shaded the width of the warm-up's band on the left; 0 for none
 */
public record Plot(String title, String caption, List<Tick> across, List<Tick> up, double shaded, List<Trace> traces) {
    public record Tick(double at, String label) {}

    /** An SVG path in a box of 1,000 by 1,000, with its CSS classes. */
    public record Trace(String style, String path) {}

    boolean hasWarmUp() {
        return shaded > 0;
    }

    /** A point of a path, from fractions of the way across and up. */
    public static String point(double across, double up) {
        return Math.round(across * 1000) + "," + Math.round((1 - up) * 1000);
    }

    /** A line through the points; for a single one, a dot. */
    public static String line(List<String> points) {
        return "M" + String.join(" ", points) + (points.size() == 1 ? "h.1" : "");
    }

    static String styleOf(SideResult side) {
        return side.role() == SideResult.Role.NOW ? "now" : "ref";
    }

    /** Round values within the range: at most {@code most} steps apart from end to end. */
    public static DoubleStream roundValues(double low, double high, int most) {
        double rough = (high - low) / most;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = power
                * DoubleStream.of(1, 2, 5)
                        .filter(size -> size * power >= rough)
                        .findFirst()
                        .orElse(10);
        double first = Math.ceil(low / step);
        return IntStream.rangeClosed(0, most)
                .mapToDouble(i -> (first + i) * step)
                .filter(value -> value <= high);
    }
}
