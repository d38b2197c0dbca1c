package io.perfscenario.internal.report;

import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.result.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Words a cause, from counts or from profiles. Figures are for one call. */
public record CauseText(CountedCause cause, long opsPerCall) {
    private static final int WAY_START = 2;
    private static final int WAY_END = 4;

    /** The result's causes as labelled lines, of which the first says most. */
    public static Table of(Result result) {
        long opsPerCall = result.workload().opsPerCall();
        List<List<String>> lines = new ArrayList<>();
        result.countedCause().ifPresent(cause -> lines.addAll(new CauseText(cause, opsPerCall).lines("cause")));
        result.cause().ifPresent(cause -> lines.addAll(new CauseText(cause.summary(), opsPerCall).lines("profile")));
        return new Table(List.of(), lines);
    }

    private List<List<String>> lines(String label) {
        List<List<String>> lines = new ArrayList<>();
        cause.calls().forEach(calls -> lines.add(List.of(label, calls(calls))));
        if (cause.metric().pattern().isEmpty()) {
            cause.own()
                    .filter(own -> cause.named().noneMatch(own.method()::equals))
                    .ifPresent(own -> lines.add(List.of(label, cost(own, " with all that it calls"))));
            cause.methods().forEach(cost -> lines.add(List.of(label, cost(cost, " itself"))));
        }
        cause.statement().ifPresent(repeated -> lines.add(List.of("SQL", statement(repeated))));
        cause.place()
                .ifPresent(place -> lines.add(
                        List.of("line", place.file() + ":" + place.line() + ", in " + Figures.method(place.method()))));
        if (!cause.kinds().isEmpty()) {
            lines.add(List.of("kind", cause.kinds().stream().map(this::kind).collect(Collectors.joining("; "))));
        }
        List<String> way = new ArrayList<>(cause.under());
        way.replaceAll(Figures::method);
        if (way.size() > WAY_START + WAY_END + 1) {
            way.subList(WAY_START, way.size() - WAY_END).clear();
            way.add(WAY_START, "...");
        }
        if (way.size() > 1) {
            lines.add(List.of("under", String.join(" > ", way)));
        }
        return lines;
    }

    String statement(CountedCause.Statement repeated) {
        return "Sent " + amount(repeated.times()) + " times: `" + repeated.text() + "`";
    }

    private String calls(CountedCause.Calls calls) {
        return Figures.method(calls.caller()) + " calls " + Figures.method(calls.callee()) + " "
                + (calls.now() * opsPerCall == 1 ? "once" : amount(calls.now()) + " times") + was(calls.before());
    }

    private String kind(CountedCause.Kind kind) {
        return amount(kind.now()) + " " + kind.metric().label() + was(Optional.of(kind.before()));
    }

    private String cost(CountedCause.Cost cost, String scope) {
        String spends = switch (cause.metric().unit()) {
            case TIME -> " takes " + amount(cost.now());
            case BYTES -> " allocates " + amount(cost.now()) + " bytes";
            case COUNT, RATE -> " does " + amount(cost.now()) + " units of work";
        };
        return Figures.method(cost.method()) + spends + scope + was(cost.before());
    }

    private String was(Optional<Double> before) {
        return cause.compared() ? ", was " + before.map(this::amount).orElse("next to none") : "";
    }

    private String amount(double perOperation) {
        double perCall = perOperation * opsPerCall;
        return cause.metric().isTimed() ? Figures.time(perCall) : Figures.amount(perCall);
    }
}
