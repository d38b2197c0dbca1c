package io.perfscenario.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens reports in Chromium. With {@code -Dscreenshots=<folder>} it also saves a picture of each. */
@Tag("concurrent")
@EnabledIf("hasChromium")
class ReportInBrowserIT {
    private static final String UNFOLD = "document.querySelectorAll('details').forEach(d => d.open = true)";

    private static Chromium browser;

    @TempDir
    static Path profile;

    @TempDir
    Path dir;

    static boolean hasChromium() {
        return Chromium.onPath().isPresent();
    }

    @BeforeAll
    static void start() throws Exception {
        browser = new Chromium(Chromium.onPath().orElse(Path.of("chromium")), profile);
    }

    @AfterAll
    static void stop() throws InterruptedException {
        if (browser != null) {
            browser.quit();
        }
    }

    private static List<Result> results(String kind) {
        return switch (kind) {
            case "passing" ->
                List.of(
                        MadeUpResult.of("ScanTest.scan", 1.01),
                        MadeUpResult.of("KeyTest.lookUp", 0.97, result -> result.stored = true));
            case "failing" ->
                List.of(
                        MadeUpResult.of("ScanTest.coveredIndexScan", 0.56),
                        MadeUpResult.of("KeyTest.lookUp", 0.91),
                        MadeUpResult.of("SortTest.sort[1000]", 1.3),
                        MadeUpResult.of(
                                "JoinTest.hashJoin",
                                0.95,
                                result -> result.loosened = List.of("The floor went from 95% to 90%.")),
                        MadeUpResult.bare("InsertTest.batch", Verdict.RECORDED));
            case "variants" ->
                List.of(MadeUpResult.of("CacheTest.read", 0.98, result -> {
                    result.variants = List.of("large cache", "small cache", "no cache");
                    result.latency = true;
                }));
            case "hostile" ->
                Stream.concat(MadeUpResult.HOSTILE.stream(), Stream.of("W".repeat(400)))
                        .map(MadeUpResult::hostile)
                        .toList();
            default ->
                IntStream.range(0, 200)
                        .mapToObj(i -> MadeUpResult.of(
                                "QueryTest.query[" + i + "]", i < 4 ? 0.1 + i * 0.24 : 0.93 + i / 1500.0))
                        .toList();
        };
    }

    private Path write(String kind) {
        Reports reports = Reports.open(dir, "shop", Map.of());
        results(kind).forEach(reports::add);
        if (kind.equals("many")) {
            reports.addError(
                    new ScenarioName("com.shop.LoadTest#load", "LoadTest.load", "com.shop.LoadTest", "load"),
                    "SQLException");
        }
        reports.finish();
        return dir.resolve("report.html");
    }

    @ParameterizedTest
    @ValueSource(strings = {"passing", "failing", "variants", "hostile", "many"})
    void loadsOfflineWithoutComplaintAndFitsTheScreen(String kind) throws Exception {
        Path report = write(kind);
        Set<String> backgrounds = new HashSet<>();
        for (int width : new int[] {1200, 360}) {
            for (String scheme : List.of("light", "dark")) {
                browser.open(report, width, scheme);
                String pictures = System.getProperty("screenshots");
                if (pictures != null) {
                    browser.screenshot(Path.of(pictures, kind + "-" + width + "-" + scheme + ".png"), width);
                }
                browser.evaluate(UNFOLD);

                assertThat(browser.evaluate(
                                        "document.documentElement.scrollWidth - document.documentElement.clientWidth")
                                .getAsInt())
                        .as("pixels of sideways scrolling at width %d", width)
                        .isZero();
                assertThat(browser.complaints()).isEmpty();
                assertThat(browser.requests()).containsExactly(report.toUri().toString());
                backgrounds.add(browser.evaluate("getComputedStyle(document.body).backgroundColor")
                        .getAsString());
            }
        }
        assertThat(backgrounds).hasSize(2);
    }

    @Test
    void usersTextStaysText() throws Exception {
        browser.open(write("hostile"), 1200, "light");

        assertThat(browser.evaluate("[...document.querySelectorAll('h3')].map(h => h.textContent)")
                        .getAsJsonArray()
                        .asList())
                .map(title -> title.getAsString())
                .containsAll(
                        MadeUpResult.HOSTILE.stream().map(PlainText::visible).toList());
        assertThat(browser.evaluate("document.querySelectorAll('script, img, [onerror]').length")
                        .getAsInt())
                .isZero();
    }

    @Test
    void aLineOfTheOverviewUnfoldsItsScenario() throws Exception {
        browser.open(write("failing"), 1200, "light");
        String isOpen = "document.getElementById('s5').parentElement.open";
        assertThat(browser.evaluate(isOpen).getAsBoolean()).isFalse();

        browser.evaluate("document.querySelector('a[href=\"#s5\"]').click()");

        assertThat(browser.evaluate(isOpen).getAsBoolean()).isTrue();
    }

    @Test
    void thePolicyBlocksWhatAPageMightLoad() throws Exception {
        Path report = write("passing");
        Files.writeString(report, Files.readString(report).replace("</main>", "<img src='picture.png'></main>"));

        browser.open(report, 1200, "light");

        assertThat(browser.complaints().toString()).contains("Content Security Policy");
    }
}
