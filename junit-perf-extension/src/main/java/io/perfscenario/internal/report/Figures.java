package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.stats.Interval;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** Prints numbers with three significant digits and their unit, the same in every locale. */
public final class Figures {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Figures() {}

    /** A metric's value: {@code 2.45M rows/s}, {@code 4.08 ms} or {@code 1,016 B}. */
    public static String value(Metric metric, double value, String unit) {
        return switch (metric.unit()) {
            case RATE -> amount(value) + " " + unit + "/s";
            case TIME -> time(value);
            case BYTES -> bytes(value);
            case COUNT ->
                metric.equals(Metric.WORK)
                        ? amount(value) + " units"
                        : metric.isCounted() ? amount(value) : number(value);
        };
    }

    /** A count that may be large: {@code 50}, {@code 1,016} or {@code 2.45M}. */
    public static String amount(double value) {
        return Math.abs(rounded(value).doubleValue()) < 1e4 ? number(value) : scaled(value, "", "k", "M", "G");
    }

    /** Such as {@code 14 SQL statements} or {@code 1 call of shop.Stock#find}. */
    public static String calls(Metric metric, double count) {
        return amount(count) + " " + (count == 1 ? metric.label().replaceFirst("s\\b", "") : metric.label());
    }

    public static String times(double ratio) {
        return number(ratio) + " times";
    }

    /** Microseconds are {@code us}, which survives any console's encoding. */
    public static String time(double nanos) {
        return scaled(nanos, " ns", " us", " ms", " s");
    }

    public static String bytes(double bytes) {
        return Math.abs(bytes) >= 1e6 ? number(bytes / 1e6) + " MB" : number(bytes) + " B";
    }

    /** A ratio: {@code 56%}, or {@code 97.5%} and {@code 0.47%} where a decimal tells something. */
    public static String percent(double ratio) {
        if (ratio >= 1000) {
            return "over 100,000%";
        }
        boolean fine = ratio < 0.1 || (ratio > 0.85 && ratio < 1.15);
        if (!fine) {
            return String.format(Locale.ROOT, "%,.0f%%", ratio * 100);
        }
        BigDecimal percent = ratio < 0.1
                ? new BigDecimal(ratio * 100, new MathContext(2))
                : BigDecimal.valueOf(ratio * 100).setScale(1, RoundingMode.HALF_UP);
        return percent.stripTrailingZeros().toPlainString() + "%";
    }

    /** A limit's bound, exactly as it was set. */
    public static String bound(Limit limit, String unit) {
        if (!limit.isRelative()) {
            return value(limit.metric(), limit.bound(), unit);
        }
        if (limit.isOnGrowth()) {
            return times(limit.bound());
        }
        BigDecimal percent = new BigDecimal(limit.bound() * 100, new MathContext(4));
        return percent.stripTrailingZeros().toPlainString() + "%";
    }

    /** A value that is set against the limit's bound: a percentage if the limit is relative. */
    static String observed(Limit limit, double value, String unit) {
        return limit.isOnGrowth()
                ? times(value)
                : limit.isRelative() ? percent(value) : value(limit.metric(), value, unit);
    }

    /** Such as {@code 56% (99% interval 54% to 58%)}. */
    public static String estimate(Interval interval, DoubleFunction<String> print) {
        return print.apply(interval.value()) + " (99% interval " + range(interval, print) + ")";
    }

    private static String range(Interval interval, DoubleFunction<String> print) {
        return print.apply(interval.low()) + " to " + print.apply(interval.high());
    }

    /** The range, or empty text if both ends print alike. */
    static String rangeUnlessExact(Interval interval, DoubleFunction<String> print) {
        return print.apply(interval.low()).equals(print.apply(interval.high())) ? "" : range(interval, print);
    }

    /** Three significant digits, or a whole number from 1,000 up. */
    public static String number(double value) {
        if (Math.abs(value) >= 999.5) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return rounded(value).stripTrailingZeros().toPlainString();
    }

    /** A count with its noun: {@code 1 fork}, {@code 4 forks}. */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** {@code package.Class.method} without its package. */
    public static String method(String name) {
        return name.replaceFirst("^(?:[a-z_]\\w*+\\.)++(?=[^.]+\\.)", "");
    }

    /** The value in the largest of the units that it reaches. Each unit is a thousand times the one before. */
    private static String scaled(double value, String... units) {
        int unit = 0;
        while (unit < units.length - 1 && Math.abs(rounded(value).doubleValue()) >= Math.pow(1000, unit + 1)) {
            unit++;
        }
        return number(value / Math.pow(1000, unit)) + units[unit];
    }

    private static BigDecimal rounded(double value) {
        return new BigDecimal(value, THREE_DIGITS);
    }
}
