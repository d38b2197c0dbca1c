package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** A project whose CI also builds on a JDK that cannot measure. */
@Tag("concurrent")
class OlderJavaIT {
    @TempDir
    Path folder;

    @Test
    @EnabledIfEnvironmentVariable(named = "JDK8_HOME", matches = ".+")
    void java8() throws IOException {
        assertOtherTestsRunAndScenariosAreSkippedUnlessACheckIsAskedFor(
                Maven.with("test").on("JDK8_HOME"));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "JDK11_HOME", matches = ".+")
    void java11() throws IOException {
        assertOtherTestsRunAndScenariosAreSkippedUnlessACheckIsAskedFor(
                Maven.with("test").on("JDK11_HOME"));
    }

    private void assertOtherTestsRunAndScenariosAreSkippedUnlessACheckIsAskedFor(Maven maven) throws IOException {
        Consumer project = Consumer.copy("older", folder, LocalRepository.withPackagedJar());

        assertThat(maven.run(project.root(), project.repository(), List.of())
                        .succeeded()
                        .text())
                .contains("Tests run: 4, Failures: 0, Errors: 0, Skipped: 3")
                .contains("PricesTest.table was skipped. Measuring needs Java 17 or later");
        assertThat(maven.run(project.root(), project.repository(), List.of("-Dperf.against=git:HEAD"))
                        .failed()
                        .text())
                .contains("Run this check on a newer JDK", "Skipped: 0")
                .doesNotContain("UnsupportedClassVersionError");
    }
}
