package io.perfscenario.internal.model;

/** Makes limits from what users write, in annotations and assertions alike, and refuses those that make no sense. */
public final class Limits {
    private Limits() {}

    public static Limit maxPercent(Measure measure, Limit.Basis basis, double percent) {
        requireCeiling(measure);
        boolean slip = basis == Limit.Basis.REFERENCE ? !(percent >= 100) : !(percent > 1);
        if (slip || Double.isInfinite(percent)) {
            throw new PerfException("a ceiling of " + plain(percent)
                    + "% is refused as a slip: it counts from the reference's 100, so 105 allows 5% more");
        }
        return new Limit(measure, basis, Limit.Kind.CEILING, percent / 100);
    }

    public static Limit minPercent(Measure measure, Limit.Basis basis, double percent) {
        requireFloor(measure);
        double most = basis == Limit.Basis.REFERENCE ? 100 : 1e9;
        if (!(percent > 1 && percent <= most)) {
            throw new PerfException(
                    "a floor of " + plain(percent) + "% is refused as a slip: write a percentage above 1"
                            + (most == 100 ? " and up to 100" : "") + ", such as 90");
        }
        return new Limit(measure, basis, Limit.Kind.FLOOR, percent / 100);
    }

    public static Limit max(Measure measure, String amount) {
        requireCeiling(measure);
        return new Limit(measure, Limit.Basis.ABSOLUTE, Limit.Kind.CEILING, amount(measure, amount));
    }

    public static Limit min(Measure measure, String amount) {
        requireFloor(measure);
        double bound = amount(measure, amount);
        if (bound == 0) {
            throw new PerfException("a floor of zero could never fail");
        }
        return new Limit(measure, Limit.Basis.ABSOLUTE, Limit.Kind.FLOOR, bound);
    }

    private static double amount(Measure measure, String text) {
        return Quantities.parse(text, measure.dimension())
                .orElseThrow(
                        () -> new PerfException("\"" + text + "\" is not " + Quantities.allowed(measure.dimension())));
    }

    private static void requireCeiling(Measure measure) {
        if (measure.equals(Measure.THROUGHPUT)) {
            throw new PerfException("throughput has no ceiling, since faster never fails: name another metric,"
                    + " or set a floor with min or minThroughputPercent");
        }
    }

    private static void requireFloor(Measure measure) {
        if (!measure.equals(Measure.THROUGHPUT) && !measure.isCounter()) {
            throw new PerfException(measure.label() + " has no floor, since less is better: set a ceiling");
        }
    }

    private static String plain(double number) {
        return String.valueOf(number).replaceFirst("\\.0$", "");
    }
}
