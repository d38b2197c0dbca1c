package io.perfscenario.internal.report.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.reference.Projects;
import io.perfscenario.internal.plan.ScenarioName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RerunCommandTest {
    private static final ScenarioName NESTED = new ScenarioName("key", "title", "shop.CartTest$Big", "total");

    @TempDir
    Path root;

    @Test
    void inAModuleOfItsOwnItIsShort() {
        ScenarioName name = new ScenarioName("key", "title", "shop.CartTest", "total");

        assertThat(RerunCommand.rerun(name, project("", Project.Tool.MAVEN), Map.of(), "perf.mode=record"))
                .isEqualTo("mvn test -Dtest=CartTest#total -Dperf.mode=record");
    }

    @Test
    void itWorksFromTheRootOfAMultiModuleBuildAndQuotesForTheShell() throws IOException {
        Files.writeString(root.resolve("pom.xml"), "<project><modules><module>parts/app</module></modules></project>");

        assertThat(RerunCommand.rerun(
                        NESTED,
                        project("parts/app", Project.Tool.MAVEN),
                        Map.of("perf.machine", "it's big"),
                        "perf.against=git:HEAD~1"))
                .isEqualTo(
                        "mvn test -pl parts/app -am '-Dtest=CartTest$Big#total' -Dsurefire.failIfNoSpecifiedTests=false"
                                + " '-Dperf.machine=it'\\''s big' '-Dperf.against=git:HEAD~1'");
    }

    @Test
    void itSelectsNoOtherScenario() throws IOException {
        for (String folder : List.of("shop", "legacy")) {
            Files.createFile(
                    Files.createDirectories(root.resolve("classes/" + folder)).resolve("CartIT.class"));
        }
        ScenarioName name = new ScenarioName("key", "title", "shop.CartIT", "total");

        assertThat(RerunCommand.rerun(name, project("", Project.Tool.MAVEN), Map.of()))
                .isEqualTo(
                        "mvn verify -Dit.test=shop.CartIT#total -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false");
    }

    @Test
    void underGradleItUsesTheWrapper() throws IOException {
        Files.createFile(root.resolve("settings.gradle"));
        Files.createFile(root.resolve("gradlew"));

        assertThat(RerunCommand.rerun(NESTED, project("app", Project.Tool.GRADLE), Map.of(), "perf.mode=record"))
                .isEqualTo("./gradlew test --tests 'shop.CartTest$Big.total' -p app -Dperf.mode=record");
    }

    @Test
    void underGradleItLeavesOutSubprojects() throws IOException {
        Files.createFile(root.resolve("settings.gradle"));
        Files.createFile(Files.createDirectories(root.resolve("app/part")).resolve("build.gradle"));

        assertThat(RerunCommand.words(NESTED, project("app", Project.Tool.GRADLE)))
                .containsExactly("gradle", ":app:test", "--tests", "shop.CartTest$Big.total");
        assertThat(RerunCommand.words(NESTED, project("", Project.Tool.GRADLE)))
                .containsExactly("gradle", ":test", "--tests", "shop.CartTest$Big.total");
    }

    @Test
    void anInheritedNestedClassIsReachedThroughItsInheritor() {
        ScenarioName name = NESTED.inheritedBy("shop.SqlCartIT");

        assertThat(RerunCommand.words(name, project("", Project.Tool.MAVEN)))
                .contains("verify", "-Dit.test=SqlCartIT#total,CartTest$Big#total");
        assertThat(RerunCommand.words(name, project("", Project.Tool.GRADLE))).endsWith("shop.SqlCartIT.total");
    }

    private Project project(String module, Project.Tool tool) {
        return Projects.of(root.resolve(module), root.resolve(module).resolve("classes"), tool);
    }
}
