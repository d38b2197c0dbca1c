package io.perfscenario.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.report.text.Summary;
import io.perfscenario.internal.result.Coverage;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CoverageTextTest {
    private static final Coverage.Method JOIN = new Coverage.Method("shop.Text.join", "Text.java", 12);
    private static final Coverage.Method PAD = new Coverage.Method("shop.Text.pad", "Text.java", 40);
    private static final Coverage.Method TAX = new Coverage.Method("shop.Cart.tax", "Cart.java", 7);

    @Test
    void aMethodIsRunIfAnyModuleOrShardRanItAndAFileIsUnseenIfAllMissedIt() {
        Coverage one =
                new Coverage(List.of(JOIN), List.of(PAD, TAX), List.of("a/A.java", "b/B.java"), List.of(), List.of());
        Coverage other =
                new Coverage(List.of(TAX), List.of(JOIN, PAD), List.of("b/B.java"), List.of(), List.of("JdkTest.sort"));

        assertThat(new CoverageText(one.plus(other)).lines())
                .containsExactly(
                        "The scenarios ran 2 of 3 changed methods. This check says nothing of the code below. If its speed matters, add a scenario that runs it.",
                        "  shop.Text: pad (line 40)",
                        "  b/B.java: on no scenario's class path",
                        "Scenarios that run none of the project's main code: JdkTest.sort.");
    }

    @Test
    void noMethodIsCalledUnrunIfAScenarioWasNotWatched() {
        assertThat(new CoverageText(new Coverage(List.of(JOIN), List.of(PAD), List.of(), List.of("Sized"), List.of()))
                        .lines())
                .containsExactly(
                        "The scenarios ran at least 1 of 2 changed methods.",
                        "These were not watched, and may have run the rest: Sized.");
    }

    @Test
    void aChangeOfThousandsOfMethodsTakesAFewLines() {
        List<Coverage.Method> missed = IntStream.range(0, 5000)
                .mapToObj(i -> new Coverage.Method("shop.Class" + i / 50 + ".method" + i, "", i))
                .toList();
        Coverage coverage = new Coverage(List.of(), missed, List.of(), List.of(), List.of());

        String summary = Summary.render(
                Overview.of("shop", List.of(Row.of(MadeUpResult.unchanged("a"))), List.of(), Optional.of(coverage)));

        assertThat(summary)
                .startsWith("### ✅ Performance of `shop`: 1 scenario passed, but some changed code was not run")
                .contains("ran 0 of 5,000 changed methods", "and 44 more", "and 85 more")
                .hasSizeLessThan(3500);
    }
}
