package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Whatever keeps a scenario from a verdict, the reports have a row for it. */
@SuppressWarnings("DoNotCallSuggester")
class OutcomesTest {
    @TempDir
    Path folder;

    private final Map<String, String> settings =
            new HashMap<>(Map.of("perf.mode", "report", "perf.against", "stored", "perf.profile", "never"));

    static class PassesCase {
        @Once
        void passes() {}
    }

    static class FieldCase {
        final int size = Integer.parseInt("x");

        @Once
        void scan() {}
    }

    static class BeforeAllCase {
        @BeforeAll
        static void start() {
            throw new IllegalStateException("a secret");
        }

        @Once
        void scan() {}
    }

    static class AfterAllCase extends PassesCase {
        @AfterAll
        static void stop() {
            throw new IllegalStateException();
        }
    }

    static class LaterExtensionCase extends PassesCase {
        @RegisterExtension
        static final AfterEachCallback FAILS = context -> {
            throw new IllegalStateException();
        };
    }

    static class ReturnsCase {
        @Once
        int scan() {
            return 1;
        }
    }

    static class ArgumentsCase {
        @Once
        @ParameterizedTest
        @MethodSource("missing")
        void scan(int size) {}
    }

    static class SkippedCase {
        @Once
        @Disabled("a secret")
        void disabled() {}

        @Once
        @ParameterizedTest(name = "[{0}]")
        @ValueSource(ints = {1, 2})
        void assumes(int size) {
            Assumptions.assumeTrue(size == 1, "a secret");
        }

        @Test
        @Tag("perf")
        @Disabled
        void plain() {}
    }

    static class WordyCase {
        @Once
        @Disabled("data is not in shard 2 yet")
        void waits() {}
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                FieldCase.class,
                BeforeAllCase.class,
                AfterAllCase.class,
                LaterExtensionCase.class,
                ReturnsCase.class,
                ArgumentsCase.class
            })
    void aFailureOutsideTheScenarioIsAnError(Class<?> broken) throws IOException {
        assertThat(run(PassesCase.class, broken).errors())
                .singleElement()
                .satisfies(error -> assertThat(error.title()).contains(broken.getSimpleName()));
        assertThat(summary()).contains("ended in an error").doesNotContain("a secret");
    }

    @Test
    void anErrorTakesThePlaceOfAnEarlierBuildsReport() throws IOException {
        run(PassesCase.class);
        Files.delete(folder.resolve(".perfscenario/build.json"));

        assertThat(run(BeforeAllCase.class).results()).isEmpty();
        assertThat(summary()).contains("1 scenario ended in an error").doesNotContain("passes");
    }

    @Test
    void aSkippedScenarioOrInvocationHasARow() throws IOException {
        List<NotRun> rows = run(SkippedCase.class).notRun().orElseThrow();

        assertThat(rows.stream().map(row -> row.title() + " " + row.reason()))
                .containsExactly(
                        "OutcomesTest.SkippedCase.assumes [2] ASSUMPTION",
                        "OutcomesTest.SkippedCase.disabled DISABLED");
        assertThat(summary()).contains("2 skipped").doesNotContain("a secret");
    }

    @Test
    void theReasonForASkipDecidesNothing() {
        assertThat(run(WordyCase.class).notRun().orElseThrow())
                .extracting(NotRun::reason)
                .containsExactly(NotRun.Reason.DISABLED);
    }

    @Test
    void aDisabledScenarioHasItsRowInTheShardThatOwnsIt() throws IOException {
        String key = WordyCase.class.getName() + "#waits";
        for (Shard shard : List.of(new Shard(1, 2), new Shard(2, 2))) {
            settings.put("perf.shard", shard.toString());
            ModuleIndex index = run(WordyCase.class);

            assertThat(index.notRun().orElseThrow()).hasSize(shard.owns(key) ? 1 : 0);
            assertThat(index.inOtherShards()).contains(shard.owns(key) ? 0 : 1);
            Files.delete(folder.resolve(".perfscenario/build.json"));
        }
    }

    @Test
    void aBadSettingIsAnErrorRow() {
        settings.put("perf.forks", "many");

        assertThat(run(PassesCase.class).errors()).hasSize(1);
    }

    private ModuleIndex run(Class<?>... classes) {
        LauncherFactory.create()
                .execute(LauncherDiscoveryRequestBuilder.request()
                        .selectors(Stream.of(classes)
                                .map(DiscoverySelectors::selectClass)
                                .toList())
                        .configurationParameters(settings)
                        .configurationParameter("perf.output", folder.toString())
                        .build());
        return Json.read(folder.resolve(ModuleIndex.FILE), ModuleIndex.class);
    }

    private String summary() throws IOException {
        return Files.readString(folder.resolve("summary.md"));
    }
}
