package io.perfscenario.compatibility;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An inherited nested scenario in a suite of suites, which needs a session's listener and an interceptor. */
@Tag("concurrent")
class SuitesIT {
    private Consumer project;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        project = Consumer.copy("suites", folder, LocalRepository.withPackagedJar());
    }

    @Test
    void aSlowdownFailsAndThePrintedCommandSelectsItsScenario() throws IOException {
        Maven suite = Maven.with("test", "-Dtest=WholeSuite");
        project.assertRecords(suite, 1);
        String failure = project.assertFailsSlowdown(suite, 1).text();

        String printed = Pattern.compile("mvn test '(-Dtest=[^']+)'")
                .matcher(failure)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(failure))
                .group(1);

        project.assertPasses(Maven.with("test", printed), 1);
    }

    @ParameterizedTest
    @CsvSource({"5.10.2, 1.10.2", "6.1.3, 6.1.3"})
    void itIsRecordedOnOtherJunits(String jupiter, String platform) throws IOException {
        project.assertRecords(
                Maven.with("test", "-Dtest=WholeSuite", "-Djunit.version=" + jupiter, "-Dplatform.version=" + platform),
                1);
    }
}
