package io.perfscenario.internal.report;

import io.perfscenario.Verdict;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkSample;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Interval;
import io.perfscenario.internal.stats.LatencyCurve;
import io.perfscenario.internal.stats.MetricSummary;
import io.perfscenario.internal.stats.Run;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Builds a consistent result from made-up samples. */
public final class MadeUpResult {
    public static final List<String> HOSTILE = List.of(
            "<script>|*x*",
            "two\nlines\r\n| a | b |",
            "café 日本語",
            "::error::boom",
            "@octocat #1 :smile: a@example.com",
            "[link](https://example.com) www.example.com ![i](x.png)",
            "`tick`` \\| back\\",
            "\"><img src=x onerror=alert(1)>{{name}}&amp;",
            "</style></title><!-- $x$ ~~y~~");

    private final String title;
    private final Random random;
    Verdict verdict;
    double ratio;
    int forks = 4;
    int warmups = 20;
    String text = "rows";
    List<String> variants = List.of();
    List<String> loosened = List.of();
    boolean latency;
    boolean stored;
    double machineSpeed = 1;
    Optional<List<Difference>> reached = Optional.empty();

    MadeUpResult(String title, double ratio) {
        this.title = title;
        this.ratio = ratio;
        this.random = new Random(title.hashCode());
        this.verdict = ratio < 0.87 ? Verdict.REGRESSED : ratio < 0.92 ? Verdict.INCONCLUSIVE : Verdict.PASSED;
    }

    public static Result of(String title, double ratio) {
        return new MadeUpResult(title, ratio).build();
    }

    public static Result of(String title, double ratio, Consumer<MadeUpResult> change) {
        MadeUpResult result = new MadeUpResult(title, ratio);
        change.accept(result);
        return result.build();
    }

    /** With the text in every place that a user can write to. */
    public static Result hostile(String text) {
        return of(text, 0.5, result -> {
            result.text = text;
            result.variants = List.of(text);
            result.loosened = List.of(text);
            result.reached = Optional.of(List.of(new Difference(Difference.Kind.FILE, text)));
        });
    }

    /** With no samples and no metrics. */
    public static Result bare(String title, Verdict verdict, Check... checks) {
        return new MadeUpResult(title, 1)
                .result(verdict, Map.of(), List.of(), List.of(checks), List.of(), Optional.empty());
    }

    public static Result unchanged(String title) {
        MadeUpResult made = new MadeUpResult(title, 1);
        made.reached = Optional.of(List.of());
        return made.result(Verdict.PASSED, Map.of(), List.of(), List.of(), List.of(), Optional.empty());
    }

    Result build() {
        List<SideResult> sides = new ArrayList<>();
        List<Check> checks = new ArrayList<>();
        List<Result.VariantResult> measured = new ArrayList<>();
        double index = 1;
        for (String variant : variants.isEmpty() ? List.of("") : variants) {
            double rate = 4.4e6 * index;
            sides.add(side(variant, SideResult.Role.NOW, rate * ratio));
            sides.add(side(variant, stored ? SideResult.Role.BASELINE : SideResult.Role.REFERENCE, rate));
            Check.Status status = verdict == Verdict.REGRESSED
                    ? Check.Status.BROKEN
                    : verdict == Verdict.PASSED ? Check.Status.HOLDS : Check.Status.OPEN;
            checks.add(new Check(
                    variant,
                    Limit.throughputFloor(Limit.Basis.REFERENCE, 90),
                    around(ratio),
                    status,
                    status == Check.Status.OPEN
                            ? Optional.empty()
                            : Optional.of(ratio * (status == Check.Status.HOLDS ? 0.98 : 1.02))));
            measured.add(new Result.VariantResult(
                    variant,
                    Map.of(
                            "throughput",
                            metric(rate, ratio, index),
                            "allocation",
                            metric(1016, 1, 1),
                            "threadCpuTime",
                            metric(1e9 / rate, 1 / ratio, 1 / index),
                            "gcCount",
                            metric(0, 1, 1),
                            "counter." + text,
                            metric(3, 1, 1))));
            index *= 0.7;
        }
        Optional<Cause> cause = verdict == Verdict.REGRESSED ? Optional.of(cause()) : Optional.empty();
        return result(
                verdict, measured.get(0).metrics(), variants.isEmpty() ? List.of() : measured, checks, sides, cause);
    }

    private Result result(
            Verdict outcome,
            Map<String, MetricSummary> metrics,
            List<Result.VariantResult> measured,
            List<Check> checks,
            List<SideResult> sides,
            Optional<Cause> cause) {
        return new Result(
                "com.shop." + title,
                title,
                outcome,
                sides.isEmpty() ? reached.map(none -> JudgedBy.UNCHANGED) : Optional.of(JudgedBy.TIME),
                title + " has " + Figures.percent(ratio) + " of its reference's throughput, and the floor is 90%.",
                sides.isEmpty() ? 0 : forks,
                Optional.of("origin/main at 3fa9c1e"),
                Optional.empty(),
                reached,
                new Workload(1, Optional.empty(), 1000, text, Optional.empty(), latency),
                metrics,
                measured,
                checks,
                sides,
                cause,
                Optional.empty(),
                new Machine("xeon-2-linux-17", "Xeon", 2, "Linux", "OpenJDK", 17),
                List.of(),
                loosened,
                outcome == Verdict.INCONCLUSIVE
                        ? Optional.of("About 12 would settle it: give -Dperf.forks=12.")
                        : Optional.empty(),
                loosened,
                Optional.of("8cb542f"),
                Optional.empty(),
                Instant.EPOCH,
                21.5);
    }

    private static Interval around(double value) {
        return new Interval(value, value * 0.98, value * 1.02);
    }

    private MetricSummary metric(double reference, double ratio, double ofFirst) {
        double value = reference * ratio * machineSpeed;
        return new MetricSummary(
                value,
                4,
                value * 0.01,
                value * 0.98,
                value * 1.02,
                Optional.of(reference),
                Optional.of(ratio),
                Optional.of(ratio * 0.98),
                Optional.of(ratio * 1.02),
                Optional.of(around(ofFirst)));
    }

    private SideResult side(String variant, SideResult.Role role, double rate) {
        List<ForkValues> values = new ArrayList<>();
        List<ForkSample> samples = new ArrayList<>();
        for (int fork = 0; fork < forks; fork++) {
            double level = rate * (1 + 0.03 * random.nextGaussian());
            values.add(new ForkValues(1000, Map.of("throughput", level), Optional.empty()));
            LatencyCurve curve = new LatencyCurve(
                    10_000,
                    LatencyCurve.PERCENTILES.stream()
                            .map(p -> new LatencyCurve.Point(p, (long) (1e12 / level / Math.sqrt(1.001 - p / 100))))
                            .toList());
            samples.add(new ForkSample(
                    IntStream.range(0, warmups)
                            .mapToObj(i -> run(level * (1 - 0.9 * Math.exp(-i / 4.0))))
                            .toList(),
                    IntStream.range(0, 12).mapToObj(i -> run(level)).toList(),
                    List.of(),
                    latency ? Optional.of(curve) : Optional.empty(),
                    true));
        }
        String build = role == SideResult.Role.NOW ? "this build" : "origin/main at 3fa9c1e";
        return new SideResult(
                variant,
                role,
                build,
                "OpenJDK 17",
                "G1",
                List.of(),
                values,
                role == SideResult.Role.BASELINE ? List.of() : samples,
                Optional.empty(),
                Optional.empty());
    }

    private Run run(double rate) {
        return new Run(
                (long) (rate / 1e4 * (1 + 0.025 * random.nextGaussian())), 100_000_000, 0, 0, 0, 0, 0, 0, Map.of());
    }

    private Cause cause() {
        String culprit = "com.shop.Page." + text;
        return new Cause(
                Metric.Unit.TIME,
                costs(culprit, 180),
                Optional.of(costs(culprit, 0)),
                List.of(new Cause.Gain(culprit, 180, 0.78), new Cause.Gain("com.shop.Latch.acquire", 9, 0.04)),
                List.of("com.shop.Cursor.next", "com.shop.Scan.fetch"));
    }

    private static Profile.Costs costs(String culprit, double extra) {
        return new Profile.Costs(
                230 + extra,
                Map.of(culprit, 50 + extra),
                List.of(
                        new Profile.Frame(0, "com.shop.ScanTest.scan", 230 + extra),
                        new Profile.Frame(1, "com.shop.Cursor.next", 170 + extra),
                        new Profile.Frame(2, "com.shop.Scan.fetch", 140 + extra),
                        new Profile.Frame(3, culprit, 50 + extra),
                        new Profile.Frame(4, "java.util.Arrays.copyOf", 10 + extra / 4),
                        new Profile.Frame(3, "com.shop.Latch.acquire", 60),
                        new Profile.Frame(1, "com.shop.Cursor.getInt", 55),
                        new Profile.Frame(2, "com.shop.Row.column", 35)));
    }
}
