package io.perfscenario.cli;

import io.perfscenario.Verdict;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.Conditions;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.ForkValues;
import io.perfscenario.internal.stats.Interval;
import io.perfscenario.internal.stats.Samples;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/** Results as a build would write them, from made-up forks. */
final class MadeUp {
    static final Machine MACHINE = new Machine("small", "Small CPU", 2, "Linux amd64", "HotSpot", 17);

    private final String method;
    private final double rate;
    Machine machine = MACHINE;
    Workload workload = Workload.PLAIN;
    Verdict verdict = Verdict.PASSED;
    String commit = "abc1234";
    String jvm = "OpenJDK 17.0.1";
    boolean unchanged;
    double floor = 90;
    Optional<Conditions> conditions = Optional.empty();
    int day;
    Optional<String> against = Optional.empty();
    Optional<Double> referenceRate = Optional.empty();
    Optional<List<Difference>> reached = Optional.empty();
    double ratio = 1;

    /** Whether the figure is work, as under {@code perf.measure=work}. */
    boolean counted;

    private MadeUp(String method, double rate) {
        this.method = method;
        this.rate = rate;
    }

    static Result result(String method, double rate) {
        return result(method, rate, unchanged -> {});
    }

    static Result result(String method, double rate, Consumer<MadeUp> change) {
        MadeUp result = new MadeUp(method, rate);
        change.accept(result);
        return result.build();
    }

    static List<ForkValues> forks(double rate) {
        return DoubleStream.of(0.99, 1, 1, 1.01)
                .mapToObj(factor -> new ForkValues(1000, Map.of("throughput", rate * factor), Optional.empty()))
                .toList();
    }

    /** Writes a finished build's output folder. The shard is empty text if there is none. */
    static Path folder(Path output, String module, String shard, Consumer<Reports> build) {
        Reports reports = Reports.open(output, module, Map.of());
        build.accept(reports);
        reports.index(module, Shard.parse(shard), true);
        return output;
    }

    private List<SideResult> withReference(SideResult now) {
        return referenceRate
                .map(other -> List.of(
                        now,
                        new SideResult(
                                "",
                                SideResult.Role.REFERENCE,
                                against.orElseThrow(),
                                jvm,
                                "G1",
                                List.of(),
                                forks(other),
                                List.of(),
                                Optional.empty(),
                                Optional.empty())))
                .orElse(List.of(now));
    }

    private Result build() {
        Samples.Variant variant = new Samples.Variant(
                "",
                counted ? List.of(new ForkValues(64, Map.of("work", rate), Optional.empty())) : forks(rate),
                List.of());
        Limit limit = Limit.throughputFloor(Limit.Basis.REFERENCE, floor);
        Check check = new Check(
                "",
                counted ? limit.whenCounting().orElseThrow() : limit,
                new Interval(ratio, ratio - 0.02, ratio + 0.02),
                verdict == Verdict.INCONCLUSIVE ? Check.Status.OPEN : Check.Status.HOLDS);
        return new Result(
                "shop.ScanTest#" + method,
                "ScanTest." + method,
                verdict,
                Optional.of(unchanged ? JudgedBy.UNCHANGED : counted ? JudgedBy.WORK : JudgedBy.TIME),
                "ScanTest." + method + " is " + verdict + ".",
                4,
                against,
                Optional.empty(),
                reached,
                workload,
                unchanged ? Map.of() : new Samples(workload, List.of(variant), false).metrics(variant),
                List.of(),
                unchanged || conditions.isPresent() ? List.of() : List.of(check),
                unchanged
                        ? List.of()
                        : withReference(new SideResult(
                                "",
                                SideResult.Role.NOW,
                                "this build",
                                jvm,
                                "G1",
                                List.of(),
                                counted ? List.of() : variant.now(),
                                List.of(),
                                conditions,
                                Optional.of(variant.now()).filter(any -> counted))),
                Optional.empty(),
                Optional.empty(),
                machine,
                List.of(),
                List.of(),
                Optional.empty(),
                List.of(),
                Optional.of(commit),
                Optional.empty(),
                Instant.parse("2026-01-01T03:00:00Z").plus(Duration.ofDays(day)),
                1);
    }
}
