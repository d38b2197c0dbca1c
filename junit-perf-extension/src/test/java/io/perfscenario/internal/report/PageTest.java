package io.perfscenario.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.html.FlameGraph;
import io.perfscenario.internal.report.html.ScenarioSection;
import io.perfscenario.internal.report.output.ReportContent;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Interval;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PageTest {
    private static String html(Result... results) {
        ReportContent content = new ReportContent("shop");
        List.of(results).forEach(content::add);
        return content.html();
    }

    @Test
    void theLargestScenarioStaysSmall() {
        Result result = MadeUpResult.of("large", 0.5, large -> {
            large.forks = 24;
            large.warmups = 100;
            large.latency = true;
            large.variants = List.of("a", "b", "c", "d", "e", "f", "g", "h");
        });

        assertThat(ScenarioSection.render(result)).hasSizeLessThan(150_000).contains("Latency", "first &#x3D; 100");
    }

    @Test
    void emptyZeroAndHugeValuesGiveOnlyRealCoordinates() {
        Limit limit = new Limit(Metric.ALLOCATION, Limit.Basis.REFERENCE, Limit.Kind.CEILING, 1.05);
        Check check = new Check("", limit, new Interval(1e300, 0, 1e300), Check.Status.BROKEN);

        String html = html(
                MadeUpResult.bare("empty", Verdict.NOT_COMPARED),
                MadeUpResult.bare("huge", Verdict.REGRESSED, check),
                MadeUpResult.of("cold", 1, result -> result.warmups = 0),
                MadeUpResult.of("stored", 1, result -> result.stored = true));

        assertThat(html).contains("over 100,000%", "▶").doesNotContain("NaN", "Infinity", "E16");
        assertThat(html()).contains("No scenario ran");
    }

    @Test
    void everyChangeThatIsMetIsListedAndUnchangedScenariosAreFolded() {
        List<Difference> met = IntStream.range(0, 300)
                .mapToObj(i -> new Difference(
                        Difference.Kind.METHOD, "com.shop.Page.m" + i, Optional.of("Page.java"), Optional.of(i)))
                .toList();

        assertThat(html(
                        MadeUpResult.unchanged("idle"),
                        MadeUpResult.of("scan", 0.5, it -> it.reached = Optional.of(met))))
                .containsSubsequence("<b>scan</b>", "<summary>The others: 1 unchanged</summary>", "<b>idle</b>")
                .contains("com.shop.Page.m0 (Page.java:0)", "com.shop.Page.m299 (Page.java:299)");
    }

    @Test
    void resultsThatShareATitleAreAllShownByFullName() {
        assertThat(html(MadeUpResult.of("scan", 0.5), MadeUpResult.of("scan", 1)))
                .contains("<h3>com.shop.scan</h3>", "scan has 50%", "scan has 100%");
    }

    @Test
    void theFlameGraphMarksOnlyThePathThatGrew() {
        FlameGraph graph = FlameGraph.of(MadeUpResult.of("scan", 0.5).cause().orElseThrow())
                .orElseThrow();

        assertThat(graph.boxes().stream()
                        .filter(box -> !box.change().isEmpty())
                        .map(box -> box.name() + " " + box.change()))
                .containsExactly(
                        "ScanTest.scan +180 ns",
                        "Cursor.next +180 ns",
                        "Scan.fetch +180 ns",
                        "Page.rows +180 ns",
                        "Arrays.copyOf +45 ns");
        assertThat(graph.boxes()).allMatch(box -> box.left() + box.width() <= 100.001);
    }
}
