package io.perfscenario.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.report.text.Summary;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Interval;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
    private static final List<Extension> GFM = List.of(TablesExtension.create(), AutolinkExtension.create());

    private static String markdown(List<Result> results, String... loosened) {
        return Summary.render(Overview.of(
                        "shop", results.stream().map(Row::of).toList(), List.of(loosened), Optional.empty()))
                .replace('\u00a0', ' ');
    }

    private static String html(String markdown) {
        return HtmlRenderer.builder()
                .extensions(GFM)
                .build()
                .render(Parser.builder().extensions(GFM).build().parse(markdown));
    }

    @Test
    void listsTheWorstFirstWithChangeIntervalLimitAndCause() {
        String summary = markdown(List.of(
                MadeUpResult.of("fine", 1.01),
                MadeUpResult.of("slower", 0.8),
                MadeUpResult.bare("recorded", Verdict.RECORDED),
                MadeUpResult.of("slowest", 0.56),
                MadeUpResult.bare("fresh", Verdict.NOT_COMPARED),
                MadeUpResult.of("unsure", 0.9)));

        assertThat(summary)
                .startsWith("### ❌ Performance of `shop`: 2 of 6 scenarios regressed")
                .contains("2 regressed, 1 inconclusive, 2 not compared, 1 passed.")
                .contains("| ❌ Regressed | `slowest` | 4.4M rows/s | 2.46M rows/s | **56%** throughput (57% at best) "
                        + "| ≥ 90% | `Page.rows` takes 230 us itself, was 50 us. |")
                .contains("| About 12 would settle it: give `-Dperf.forks=12`. |")
                .containsSubsequence("`slowest`", "`slower`", "`unsure`", "`fresh`", "`recorded`", "`fine`");
        assertThat(html(summary)).containsOnlyOnce("<table>");
    }

    @Test
    void unchangedScenariosAreCountedApartAndFolded() {
        Result reached = MadeUpResult.of(
                "scan",
                1,
                result -> result.reached = Optional.of(List.of(
                        new Difference(
                                Difference.Kind.METHOD,
                                "com.shop.Page.rows",
                                Optional.of("Page.java"),
                                Optional.of(12)),
                        new Difference(Difference.Kind.RESOURCE, "shop.properties"))));

        assertThat(markdown(List.of(MadeUpResult.unchanged("a"), reached, MadeUpResult.unchanged("b"))))
                .startsWith("### ✅ Performance of `shop`: 3 scenarios passed")
                .contains(
                        "1 passed, 2 unchanged.",
                        "It depends on changed code in `Page.rows` `(Page.java:12)` and 1 more. |")
                .containsSubsequence("`scan`", "<details><summary>2 scenarios passed without timing", "- `a`", "- `b`");
        assertThat(markdown(List.of(MadeUpResult.unchanged("a")), "It lost a limit."))
                .startsWith("### ⚠️")
                .doesNotContain("| Verdict |");
    }

    @Test
    void anAcceptedSlowdownIsFlaggedAboveTheTable() {
        String summary = markdown(List.of(MadeUpResult.of("scan", 0.7, result -> {
            result.verdict = Verdict.PASSED;
            result.loosened = List.of("A slowdown is accepted: checksums");
        })));

        assertThat(summary)
                .startsWith("### ⚠️")
                .containsSubsequence("scan: A slowdown is accepted: checksums", "| Verdict", "gate is loosened");
    }

    @Test
    void showsHugeRatiosAndAbsoluteLimits() {
        Limit relative = new Limit(Metric.ALLOCATION, Limit.Basis.REFERENCE, Limit.Kind.CEILING, 1.05);
        Limit absolute = new Limit(Metric.ALLOCATION, Limit.Basis.ABSOLUTE, Limit.Kind.CEILING, 0);

        String summary = markdown(List.of(
                MadeUpResult.bare(
                        "a",
                        Verdict.REGRESSED,
                        new Check("", relative, new Interval(1e300, 1e300, 1e300), Check.Status.BROKEN)),
                MadeUpResult.bare(
                        "b", Verdict.PASSED, new Check("", absolute, new Interval(0, 0, 0), Check.Status.HOLDS))));

        assertThat(summary).contains("**over 100,000%** allocation | ≤ 105% |", "**0 B** allocation | ≤ 0 B |");
    }

    @Test
    void aGainStandsOutAndNoCountIsZero() {
        assertThat(markdown(List.of(MadeUpResult.of("same", 1.05), MadeUpResult.of("faster", 1.5))))
                .startsWith("### ✅ Performance of `shop`: 2 scenarios passed\n\n1 improved, 1 passed. ")
                .containsSubsequence("Improved | `faster`", "**150%**", "Passed | `same`");
    }

    @Test
    void blamesTheChangeThatTheCauseNames() {
        Result slower = MadeUpResult.of(
                "scan",
                0.5,
                result -> result.reached = Optional.of(List.of(
                        new Difference(Difference.Kind.METHOD, "com.shop.Log.open"),
                        new Difference(Difference.Kind.METHOD, "com.shop.Scan.fetch"))));

        assertThat(markdown(List.of(slower))).contains("It depends on changed code in `Scan.fetch` and 1 more.");
    }

    @Test
    void saysWhenAChangeIsCorrectedForTheMachine() {
        Result corrected = MadeUpResult.of("scan", 1, result -> {
            result.stored = true;
            result.machineSpeed = 0.8;
        });

        assertThat(markdown(List.of(corrected))).contains("**100%**", "corrected for the machine's speed, from 80%.");
        assertThat(markdown(List.of(MadeUpResult.of("scan", 1, result -> result.stored = true))))
                .doesNotContain("corrected");
    }

    static List<String> hostile() {
        return MadeUpResult.HOSTILE;
    }

    @ParameterizedTest
    @MethodSource("hostile")
    void usersTextStaysInsideCode(String text) {
        Limit rate = new Limit(Metric.THROUGHPUT, Limit.Basis.ABSOLUTE, Limit.Kind.FLOOR, 5);
        Reading absolute = new Reading(Metric.THROUGHPUT, new Interval(2, 1, 3), text, Optional.of(rate), text, text);
        Row other = new Row(
                "other",
                "other",
                RowStatus.REGRESSED,
                Optional.of(absolute),
                text,
                text,
                List.of(text),
                Optional.empty(),
                List.of());
        String markdown = Summary.render(
                Overview.of(text, List.of(Row.of(MadeUpResult.hostile(text)), other), List.of(text), Optional.empty()));

        String html = html(markdown);

        String escaped = PlainText.visible(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
        assertThat(html).contains("<td><code>" + escaped + "</code>", "<li><code>" + escaped + "</code>");
        assertThat(html.split("<td>", -1)).hasSize(2 * 5 + 1);
        // GitHub looks for mentions, references and emoji only outside code.
        assertThat(html.replaceAll("<code>[^<]*</code>", ""))
                .doesNotContain("@", "#1", ":smile:", "<a ", "<img", "<script", "<em>", "<!--");
        assertThat(markdown.lines()).noneMatch(line -> line.strip().startsWith("::"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "|", "`", "日", "\u0007"})
    void aThousandFailuresWithLongNamesFitAComment(String filler) {
        List<Result> results = IntStream.range(0, 1000)
                .mapToObj(i -> MadeUpResult.of(filler.repeat(600) + i, 0.8 - i / 2000.0, result -> {
                    result.forks = 1;
                    result.loosened = List.of(filler.repeat(900));
                }))
                .toList();

        String summary = markdown(results);

        assertThat(summary.getBytes(UTF_8).length).isLessThan(65_000);
        long shown = summary.lines().filter(line -> line.startsWith("| ❌")).count();
        assertThat(summary).contains("1000 regressed", "The other " + (1000 - shown) + " are in", "more, listed in");
        assertThat(summary.lines()
                        .filter(line -> line.startsWith("| ❌"))
                        .findFirst()
                        .orElseThrow())
                .contains("999");
    }
}
