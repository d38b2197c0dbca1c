package io.perfscenario.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.cli.check.Listings.Listed;
import io.perfscenario.internal.build.git.SourceScenarios.Declared;
import io.perfscenario.internal.plan.ScenarioName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListingsTest {
    private static final Path APP = Path.of("app");
    private static final Path LIB = Path.of("lib");
    private static final Declared SCAN = declared(APP, "shop.ScanTest", "scan");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            app | shop.ScanTest#scan             | ScanTest.scan
            app | shop.ScanTest$Large#scan(Sink) | ScanTest.Large.scan(Sink)
            app | a baseline's name              | ScanTest.scan
            app | shop.InTheSameFile#scan        | InTheSameFile.scan
            lib | shop.ScanTest#scan             | ScanTest.scan
            """)
    void aScenarioIsFoundUnderAnyNameThatJUnitGivesIt(Path module, String key, String title) {
        assertThat(Listings.unlisted(List.of(SCAN), List.of(new Listed(module, key, title))))
                .isEmpty();
    }

    @Test
    void aNamesakeDoesNotAccountForAnotherSourceSetOrModule() {
        Declared inOtherSourceSet = declared(APP, "shop.ScanTestOnDisk", "scan");
        Declared inOtherModule = declared(LIB, "shop.ScanTest", "scan");

        assertThat(Listings.unlisted(
                        List.of(SCAN, inOtherSourceSet, inOtherModule),
                        List.of(new Listed(APP, "shop.ScanTest#scan", "ScanTest.scan"))))
                .containsExactly(inOtherSourceSet, inOtherModule);
    }

    @Test
    void aJmhSuiteIsFoundByItsBenchmarks() {
        Declared fast = new Declared(APP, new ScenarioName("shop.Fast", "Fast", "shop.Fast", ""));
        Declared slow = new Declared(APP, new ScenarioName("shop.Slow", "Slow", "shop.Slow", ""));

        assertThat(Listings.unlisted(
                        List.of(fast, slow), List.of(new Listed(APP, "shop.Fast#Sort.quick", "Sort.quick"))))
                .containsExactly(slow);
    }

    private static Declared declared(Path module, String testClass, String method) {
        return new Declared(module, ScenarioName.of(testClass, method, Optional.empty(), "", ""));
    }
}
