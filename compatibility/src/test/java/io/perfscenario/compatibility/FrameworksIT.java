package io.perfscenario.compatibility;

import java.io.IOException;
import java.nio.file.Path;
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
    }
}
