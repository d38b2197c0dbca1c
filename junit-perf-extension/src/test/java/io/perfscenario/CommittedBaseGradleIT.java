package io.perfscenario;

import static io.perfscenario.testing.CountedScenarios.costOf;
import static io.perfscenario.testing.SmallLibrary.INJECT;
import static io.perfscenario.testing.SmallLibrary.JCIP;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.result.Result;
import io.perfscenario.testing.CountedScenarios;
import io.perfscenario.testing.SampleRepository;
import io.perfscenario.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The losses of {@link CommittedBaseIT} that depend on what the build tool reports. */
@Tag("concurrent")
@EnabledIf(Tools.GRADLE)
class CommittedBaseGradleIT {
    @TempDir
    static Path folder;

    private static CountedScenarios.Checked checked;

    @BeforeAll
    static void checkThePullRequest(@TempDir Path cache) {
        SampleRepository repository = SampleRepository.gradle(folder).withExtension(CountedScenarios.packagedJar());
        CountedScenarios scenarios = new CountedScenarios(repository);
        scenarios.mainClass(
                "app",
                "Config",
                "public static int cost() throws IOException { return Costs.ofFile(\"src/config/rounds.txt\"); }");
        scenarios.scenario("UnderSrc", "Config.cost()");
        scenarios.scenario("RuntimeOnly", costOf(INJECT));
        scenarios.scenario("Edited", costOf(INJECT));
        repository.write("app/src/config/rounds.txt", "1").commit("Base");

        repository.write("app/src/config/rounds.txt", "10").dependOn(INJECT.at("runtime"), JCIP.at("test"));
        scenarios.scenario(
                "Edited", "@BeforeEach void link() { " + JCIP.type() + ".class.getName(); }", costOf(INJECT));
        checked = scenarios.check("HEAD", cache);
    }

    @Test
    void theBaseLacksALibraryThatTheChangeAdds() {
        checked.assertRegressedTenfold("RuntimeOnly");
    }

    @Test
    void anEditedScenarioTakesOnlyAddedTestLibrariesToTheBase() {
        checked.assertRegressedTenfold("Edited");
        assertThat(checked.result("Edited").referenceCopy()).contains(Result.ScenarioCopy.TODAYS);
    }

    @Test
    void onlyATestSourceSetIsTestInput() {
        checked.assertRegressedTenfold("UnderSrc");
    }

    @Test
    void noFolderIsLeftInTheBuildFolder() throws IOException {
        checked.assertNoFolderIsLeft();
    }
}
