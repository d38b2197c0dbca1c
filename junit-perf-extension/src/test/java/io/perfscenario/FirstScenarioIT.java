package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.CountedScenarios;
import io.perfscenario.testing.SampleRepository;
import io.perfscenario.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The pull request that adds PerfScenario. Its base has neither the extension nor JUnit. */
@Tag("concurrent")
class FirstScenarioIT {
    @TempDir
    Path folder;

    @TempDir
    Path cache;

    @Test
    void underMavenAScenarioIsComparedOrNew() {
        assertComparedOrNew(SampleRepository.maven(folder));
    }

    @Test
    @EnabledIf(Tools.GRADLE)
    void underGradleAScenarioIsComparedOrNew() {
        assertComparedOrNew(SampleRepository.gradle(folder));
    }

    private void assertComparedOrNew(SampleRepository repository) {
        CountedScenarios scenarios = new CountedScenarios(repository);
        scenarios.mainClass("lib", "Edited", "public static int cost() { return 10; }");
        repository.commit("Base");
        repository.withExtension(CountedScenarios.packagedJar());
        scenarios.mainClass("lib", "Edited", "public static int cost() { return 5; }");
        scenarios.mainClass("lib", "Added", "public static int cost() { return 1; }");
        scenarios.scenario("OldCode", "Edited.cost()");
        scenarios.scenario("NewCode", "Added.cost()");
        repository.commit("Add PerfScenario");

        CountedScenarios.Checked checked = scenarios.check("HEAD~1", cache);

        assertThat(checked.output().status()).as(checked.output().text()).isZero();
        checked.assertPassedAt("OldCode", 0.5);
        assertThat(checked.result("NewCode").verdict()).isEqualTo(Verdict.NOT_COMPARED);
        assertThat(checked.result("NewCode").headline()).contains("it is new in this change");
    }
}
