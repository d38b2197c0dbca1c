package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.CountedScenarios;
import io.perfscenario.testing.SampleRepository;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two changes that cannot share a pull request with others. The build of the first leaves its output for the second. */
@Tag("concurrent")
class LoneEditsIT {
    private static final String SCRIPT = "app/rules/price.groovy";
    private static final String RESOURCE = "app/src/main/resources/cache.txt";

    private static CountedScenarios.Checked editedScript;
    private static CountedScenarios.Checked deletedResource;

    @BeforeAll
    static void checkBoth(@TempDir Path folder, @TempDir Path cache) {
        SampleRepository repository = SampleRepository.maven(folder).withExtension(CountedScenarios.packagedJar());
        CountedScenarios scenarios = new CountedScenarios(repository);
        scenarios.scenario("Script", "Costs.ofFile(\"rules/price.groovy\")");
        scenarios.scenario("Resource", "Costs.ofResource(\"cache.txt\", 10)");
        repository.write(SCRIPT, "1").write(RESOURCE, "1").commit("Base");

        repository.write(SCRIPT, "10");
        editedScript = scenarios.check("HEAD", cache);

        repository.write(SCRIPT, "1").git("rm", RESOURCE);
        deletedResource = scenarios.check("HEAD", cache);
    }

    @Test
    void aScriptThatIsReadAtRunTimeIsPartOfTheChange() {
        editedScript.assertRegressedTenfold("Script");
        assertThat(editedScript.result("Resource").isUnchanged()).isTrue();
    }

    @Test
    void aDeletedResourceThatTheBuildFolderStillHasIsRefusedForEveryScenario() {
        SampleRepository.Output output = deletedResource.output();

        assertThat(output.text()).contains("Tests run: 2, Failures: 0, Errors: 2", "cache.txt", "mvn clean");
        assertThat(output.status()).isNotZero();
    }
}
