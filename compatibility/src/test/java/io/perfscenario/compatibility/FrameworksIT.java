package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("concurrent")
class FrameworksIT {
    @Test
    void gatesSpringBootMockitoAndKotlinTests(@TempDir Path folder) throws IOException {
        Consumer project = Consumer.copy("frameworks", folder, LocalRepository.withPackagedJar());
        Maven withoutKotlinCompiler = Maven.with("compile", "surefire:test");

        project.assertRecords(Maven.with("test"), 3);
        project.assertPasses(withoutKotlinCompiler, 3);
        project.assertFailsSlowdown(withoutKotlinCompiler, 3);

        Maven counting = Maven.with("surefire:test", "-Dtest=CountedCase");
        counting.run(project, "check").succeeded();
        assertThat(project.results(counting))
                .map(result -> result.getAsJsonObject("metrics"))
                .filteredOn(metrics -> metrics.has("calls.shop.Stock#find"))
                .singleElement()
                .satisfies(metrics -> assertThat(List.of("reserve", "find"))
                        .as("A suspend function that yields twice, and a reference to a mock's method")
                        .map(method -> metrics.getAsJsonObject("calls.shop.Stock#" + method)
                                .get("value")
                                .getAsDouble())
                        .containsExactly(1.0, 50.0));
    }
}
