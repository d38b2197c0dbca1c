package io.perfscenario.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.Metric;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CountedCausesTest {
    private static final CallGraph ONE_QUERY =
            graph(" > my.list 1 1100", "my.list > db.query 1 1000", "db.query > db.scan 9 900");

    @Test
    void anExtraQueryIsBlamedOnTheProjectsMethodAndNotOnTheDatabase() {
        CountedCause cause = between(
                graph(
                        " > my.list 1 51200",
                        "my.list > db.query 1 1000",
                        "my.list > my.name 50 50100",
                        "my.name > db.query 50 50000",
                        "db.query > db.scan 459 45900"),
                ONE_QUERY);

        assertThat(cause.calls().get(0)).isEqualTo(new CountedCause.Calls("my.name", "db.query", 50, Optional.of(0.0)));
        assertThat(cause.own()).contains(new CountedCause.Cost("my.name", 50100, Optional.of(0.0)));
        assertThat(cause.under()).containsExactly("my.list", "my.name", "db.query", "db.scan");
    }

    @Test
    void aMethodsOwnWorkIncludesTheJdks() {
        CountedCause cause = between(
                graph(
                        " > my.list 1 9100",
                        "my.list > db.query 1 9000",
                        "db.query > db.scan 9 8900",
                        "db.scan > java.sort 9 8000"),
                ONE_QUERY);

        assertThat(cause.methods()).containsExactly(new CountedCause.Cost("db.scan", 8900, Optional.of(900.0)));
    }

    @Test
    void lessWorkHasNoCause() {
        assertThat(Causes.between(Metric.WORK, side(graph(" > my.list 1 5")), Optional.of(side(ONE_QUERY))))
                .isEmpty();
    }

    @Test
    void aBaselineKeepsTheProjectsCallsAndNeverCallsWhatItLeftOutZero() {
        CallGraph many = graph(Stream.concat(
                        Stream.of(
                                " > my.list 1 9000",
                                "my.list > db.query 1 8000",
                                "my.list > db.close 1 0.1",
                                "db.query > db.rare 1 0.2"),
                        IntStream.range(0, 500).mapToObj(i -> "db.query > db.step" + i + " 1 10"))
                .toArray(String[]::new));
        CallGraph stored = many.forBaseline();

        assertThat(stored.calls())
                .hasSizeLessThan(200)
                .anyMatch(call -> call.callee().equals("db.close"));
        assertThat(between(
                                graph(
                                        " > my.list 1 99000",
                                        "my.list > db.query 1 98000",
                                        "db.query > db.rare 70 90000"),
                                stored)
                        .calls())
                .containsExactly(new CountedCause.Calls("db.query", "db.rare", 70, Optional.empty()));
    }

    @Test
    void onlyARiseInAsManyCallsAsBeforeMayBeTheJdksOwn() {
        CallGraph before = graph("my.list > java.sort 1 100", "my.list > java.format 1 100");
        CallGraph now = graph("my.list > java.sort 1 130", "my.list > java.format 2 200", "my.list > java.split 1 70");

        assertThat(now.riseWithinJdk(before, Metric.WORK)).isEqualTo(30);
    }

    private static CountedCause between(CallGraph now, CallGraph before) {
        return Causes.between(Metric.WORK, side(now), Optional.of(side(before))).orElseThrow();
    }

    private static Causes.Side side(CallGraph graph) {
        return new Causes.Side(Map.of(), graph);
    }

    /** Each call as {@code caller > callee times work}. */
    private static CallGraph graph(String... calls) {
        return new CallGraph(
                Stream.of(calls)
                        .map(call -> call.split(" ", -1))
                        .map(words -> new CallGraph.Call(
                                words[0],
                                words[2],
                                words[2].startsWith("my")
                                        ? CallGraph.Origin.PROJECT
                                        : words[2].startsWith("db") ? CallGraph.Origin.LIBRARY : CallGraph.Origin.JDK,
                                Double.parseDouble(words[3]),
                                Map.of("work", Double.valueOf(words[4]))))
                        .toList(),
                true);
    }
}
