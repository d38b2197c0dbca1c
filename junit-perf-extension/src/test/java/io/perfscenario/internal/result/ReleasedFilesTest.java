package io.perfscenario.internal.result;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Metric;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Releases wrote these files, which are never edited: d90eadc those in {@code format-1}, 1c92ae5 those in its folder. */
class ReleasedFilesTest {
    private static final Path FOLDER = Path.of("src/test/resources/io/perfscenario/internal/result");

    static Stream<Arguments> files() {
        return Stream.of(
                        all("format-1/baseline.json", Baseline.class),
                        all("format-1/acceptance.json", Acceptance.class),
                        all("format-1/result-*.json", Result.class),
                        all("format-1/perf-module.json", ModuleIndex.class),
                        all("format-1/history.json", HistoryEntry.class),
                        all("1c92ae5/baselines/linux-*/*", Baseline.class),
                        all("1c92ae5/baselines/work/*/*", WorkBaseline.class),
                        all("1c92ae5/baselines/accepted/*", Acceptance.class),
                        all("1c92ae5/*/results/*", Result.class),
                        all("1c92ae5/*/perf-module.json", ModuleIndex.class),
                        all("1c92ae5/history/*/*", HistoryEntry.class))
                .flatMap(List::stream);
    }

    private static List<Arguments> all(String glob, Class<? extends Record> type) {
        PathMatcher matcher = FOLDER.getFileSystem().getPathMatcher("glob:" + glob);
        List<Arguments> found = Folders.files(FOLDER).stream()
                .map(FOLDER::relativize)
                .filter(matcher::matches)
                .map(name -> Arguments.of(name, type))
                .toList();
        assertThat(found).as(glob).isNotEmpty();
        return found;
    }

    @ParameterizedTest
    @MethodSource("files")
    void everyFieldSurvivesReading(Path name, Class<? extends Record> type) throws Exception {
        Path file = FOLDER.resolve(name);

        assertThat(JsonParser.parseString(Json.text(Json.read(file, type))))
                .isEqualTo(JsonParser.parseString(Files.readString(file)));
    }

    @Test
    void renamedFieldsKeepTheirMeaning() {
        Result result = Json.read(FOLDER.resolve("format-1/result-stored.json"), Result.class);

        assertThat(result.checks())
                .extracting(check -> check.limit().metric())
                .contains(Metric.THROUGHPUT, Metric.LATENCY_P99, Metric.counter("rounds"));
        assertThat(result.cause().orElseThrow().unit()).isEqualTo(Metric.Unit.TIME);
        assertThat(result.sides().get(0).values().get(0).probe()).isPresent();
    }
}
