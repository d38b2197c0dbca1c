package io.perfscenario.internal.report;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.result.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cause that counts give, as labelled lines for the console and the report. Figures are for one call. */
public final class CountedCauseText {
    private static final int WAY_START = 2;
    private static final int WAY_END = 4;

    public record Line(String label, String text) {}

    private final CountedCause cause;
    private final long opsPerCall;

    private CountedCauseText(CountedCause cause, long opsPerCall) {
        this.cause = cause;
        this.opsPerCall = opsPerCall;
    }

    /** The first says most. */
    public static List<Line> of(Result result) {
        return result.countedCause()
                .map(cause -> new CountedCauseText(cause, result.workload().opsPerCall()).lines())
                .orElse(List.of());
    }

    private List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        for (CountedCause.Calls calls : cause.calls()) {
            double times = calls.now() * opsPerCall;
            lines.add(new Line(
                    "cause",
                    Figures.method(calls.caller()) + " calls " + Figures.method(calls.callee()) + " "
                            + (times == 1 ? "once" : Figures.amount(times) + " times")
                            + was(calls.before())));
        }
        boolean isOfCalls = cause.metric().pattern().isPresent();
        if (!isOfCalls) {
            cause.own()
                    .filter(own -> cause.calls().stream()
                            .noneMatch(calls -> calls.caller().equals(own.method())))
                    .filter(own -> cause.methods().stream()
                            .noneMatch(cost -> cost.method().equals(own.method())))
                    .ifPresent(own -> lines.add(new Line("cause", cost(own, " with all that it calls"))));
            cause.methods().forEach(cost -> lines.add(new Line("cause", cost(cost, " itself"))));
        }
        if (!cause.kinds().isEmpty()) {
            lines.add(new Line(
                    "kind",
                    cause.kinds().stream()
                            .map(kind -> Figures.amount(kind.now() * opsPerCall) + " "
                                    + kind.metric().label() + was(Optional.of(kind.before())))
                            .collect(Collectors.joining("; "))));
        }
        List<String> way = cause.under().stream().map(Figures::method).toList();
        if (way.size() > 1) {
            Stream<String> shown = way.size() <= WAY_START + WAY_END + 1
                    ? way.stream()
                    : Stream.of(
                                    way.subList(0, WAY_START),
                                    List.of("..."),
                                    way.subList(way.size() - WAY_END, way.size()))
                            .flatMap(List::stream);
            lines.add(new Line("under", shown.collect(Collectors.joining(" > "))));
        }
        return lines;
    }

    private String cost(CountedCause.Cost cost, String scope) {
        String amount = Figures.amount(cost.now() * opsPerCall);
        return Figures.method(cost.method())
                + (cause.metric().equals(Metric.ALLOCATION)
                        ? " allocates " + amount + " bytes"
                        : " does " + amount + " units of work")
                + scope
                + was(cost.before());
    }

    private String was(Optional<Double> before) {
        return cause.compared()
                ? ", was " + before.map(old -> Figures.amount(old * opsPerCall)).orElse("next to none")
                : "";
    }
}
