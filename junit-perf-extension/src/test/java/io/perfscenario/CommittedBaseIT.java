package io.perfscenario;

import static io.perfscenario.testing.CountedScenarios.costOf;
import static io.perfscenario.testing.SmallLibrary.AOP;
import static io.perfscenario.testing.SmallLibrary.FAILURE_ACCESS;
import static io.perfscenario.testing.SmallLibrary.INJECT;
import static io.perfscenario.testing.SmallLibrary.JCIP;
import static io.perfscenario.testing.SmallLibrary.LOGGING_API;
import static io.perfscenario.testing.SmallLibrary.LOGGING_BACK_END;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.result.Result;
import io.perfscenario.testing.CountedScenarios;
import io.perfscenario.testing.Inliner;
import io.perfscenario.testing.SampleRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One Maven pull request with many losses, each of which a base that got something of today's would hide. */
@Tag("concurrent")
class CommittedBaseIT {
    // JUnit reads the logging configuration in every fork, so the scenario that edits it has a test JVM of its own.
    private static final String BUILD = """
            <build><plugins>%s
              <plugin><artifactId>maven-surefire-plugin</artifactId>
                <configuration><testFailureIgnore>true</testFailureIgnore></configuration>
                <executions>
                  <execution><id>default-test</id><configuration>
                    <excludes><exclude>LoggingConfigTest</exclude></excludes>
                    <argLine>${argLine} "-Dflag.file=${project.basedir}/config/flag.txt"</argLine>
                    <systemPropertyVariables>
                      <config.url>file:${project.basedir}/config/url.txt</config.url>
                      <load>%d</load>
                    </systemPropertyVariables>
                  </configuration></execution>
                  <execution><id>logging</id><goals><goal>test</goal></goals><configuration>
                    <includes><include>LoggingConfigTest</include></includes>
                    <argLine>${argLine} "-Djava.util.logging.config.file=${project.basedir}/config/logging.properties"</argLine>
                  </configuration></execution>
                </executions>
              </plugin>
            </plugins></build>
            """;

    @TempDir
    static Path folder;

    private static SampleRepository repository;
    private static CountedScenarios scenarios;
    private static RandomLosses randomLosses;
    private static CountedScenarios.Checked checked;

    @BeforeAll
    static void checkThePullRequest(@TempDir Path cache) {
        repository = SampleRepository.maven(folder).withExtension(CountedScenarios.packagedJar());
        scenarios = new CountedScenarios(repository);
        commit(false);
        commit(true);
        repository.write("app/notes.txt", "The user's");
        checked = scenarios.check("HEAD~1", cache);
    }

    private static void commit(boolean changed) {
        int cost = changed ? 10 : 1;
        randomLosses = new RandomLosses(repository, changed);
        repository.configure(BUILD.formatted(Inliner.MAVEN_PLUGIN, cost));
        scenarios.mainClass("app", "Edited", "public static int cost() { return " + cost + "; }");
        writeLibraries(changed);
        writeTrackedFiles(cost);
        writeTestInput(cost);
        writeMadeFiles(changed);
        Inliner.inline(repository, "Inlined", "static final int ROUNDS = " + cost + ";");
        scenarios.scenario("Inlined", "InlinedTestInlined.ROUNDS");
        scenarios.scenario("Unreached", "App.describe().length()");
        repository.commit(changed ? "Change" : "Base");
    }

    private static void writeLibraries(boolean changed) {
        List<String> app = new ArrayList<>(randomLosses.dependenciesOf("app"));
        List<String> lib = new ArrayList<>(randomLosses.dependenciesOf("lib"));
        app.add(LOGGING_API.at("compile"));
        if (changed) {
            app.addAll(List.of(INJECT.at("compile"), LOGGING_BACK_END.at("runtime"), JCIP.at("test")));
            lib.addAll(List.of(AOP.at("compile"), FAILURE_ACCESS.at("runtime")));
        }
        repository.dependOn(app.toArray(String[]::new)).libDependsOn(lib.toArray(String[]::new));
        scenarios.mainClass("app", "Log", """
                public static int cost() { return ServiceLoader.load(%s.class).findFirst().isPresent() ? 10 : 1; }
                """.formatted(LOGGING_API.type()));
        scenarios.scenario(
                "Libraries",
                "",
                Map.of(
                        "compile",
                        costOf(INJECT),
                        "siblingCompile",
                        costOf(AOP),
                        "siblingRuntime",
                        costOf(FAILURE_ACCESS)));
        scenarios.scenario("RuntimeService", "Log.cost()");
        scenarios.scenario(
                "EditedScenario",
                changed ? "@BeforeEach void link() { " + JCIP.type() + ".class.getName(); }" : "",
                costOf(INJECT, LOGGING_BACK_END, AOP, FAILURE_ACCESS));
    }

    private static void writeTrackedFiles(int cost) {
        Stream.of(
                        "src/config/rounds.txt",
                        "src/sql/schema.sql",
                        "src/latest/rates.txt",
                        "config/flag.txt",
                        "config/url.txt")
                .forEach(file -> repository.write("app/" + file, "" + cost));
        repository.write("app/config/logging.properties", "cost=" + cost);
        scenarios.mainClass("app", "Config", """
                public static int rounds() throws IOException { return Costs.ofFile("src/config/rounds.txt"); }
                public static int schema() throws IOException { return Costs.ofFile("src/sql/schema.sql"); }
                public static int rates() throws IOException { return Costs.ofFile("src/latest/rates.txt"); }
                """);
        scenarios.scenario(
                "UnderSrc",
                "",
                Map.of("config", "Config.rounds()", "sql", "Config.schema()", "latest", "Config.rates()"));
        scenarios.scenario(
                "NamedFiles",
                "",
                Map.of(
                        "flag", "Costs.ofFile(System.getProperty(\"flag.file\"))",
                        "url", "Costs.of(new URL(System.getProperty(\"config.url\")).openStream())"));
        scenarios.scenario(
                "LoggingConfig",
                "Integer.parseInt(java.util.logging.LogManager.getLogManager().getProperty(\"cost\"))");
    }

    /** Only main code names the resource, as with a framework's {@code application.properties}. */
    private static void writeTestInput(int cost) {
        repository.write("app/src/test/resources/volume.txt", "" + cost);
        scenarios.mainClass(
                "app",
                "Workload",
                "public static int size() throws IOException { return Costs.ofResource(\"volume.txt\", 0); }");
        scenarios.scenario("TestResource", "Workload.size()");
        scenarios.scenario("TestInputAndCode", "Workload.size() * Integer.getInteger(\"load\") * Edited.cost()");
    }

    private static void writeMadeFiles(boolean changed) {
        scenarios.mainClass("app", "Index", """
                public static void build(Path file) throws IOException { Files.writeString(file, "%d"); }
                """.formatted(changed ? 10 : 1));
        scenarios.scenario("Index", """
                @BeforeAll static void build() throws IOException {
                    if (!Files.exists(Path.of("target/index.bin"))) Index.build(Path.of("target/index.bin"));
                }
                """, "Costs.ofFile(\"target/index.bin\")");
        scenarios.scenario("SharedFile", """
                @BeforeScenario(shared = true) static void write() throws IOException {
                    Path file = Files.writeString(Path.of("target/shared.txt"), "3");
                    System.setProperty("shared.file", file.toAbsolutePath().toString());
                }
                """, "Costs.ofFile(System.getProperty(\"shared.file\")) * Edited.cost()");
        scenarios.mainClass(
                "app",
                "Notes",
                "public static int take() throws IOException { %s return 1; }"
                        .formatted(changed ? "" : "Files.writeString(Path.of(\"notes.txt\"), \"The base's\");"));
        scenarios.scenario("Notes", "Notes.take()");
    }

    @ParameterizedTest
    @ValueSource(strings = {"compile", "siblingCompile", "siblingRuntime"})
    void theBaseLacksALibraryThatTheChangeAdds(String scope) {
        checked.assertRegressedTenfold("Libraries", scope);
    }

    @Test
    void theBaseLacksAServiceThatTheChangeAddsAtRunTime() {
        checked.assertRegressedTenfold("RuntimeService");
    }

    @Test
    void anEditedScenarioTakesOnlyAddedTestLibrariesToTheBase() {
        checked.assertRegressedTenfold("EditedScenario");
        assertThat(checked.result("EditedScenario").referenceCopy()).contains(Result.ScenarioCopy.TODAYS);
    }

    @Test
    void theBaseKeepsTheCodeThatWasInlinedIntoItsTests() {
        checked.assertRegressedTenfold("Inlined");
    }

    @ParameterizedTest
    @ValueSource(strings = {"config", "sql", "latest"})
    void onlyATestSourceSetIsTestInput(String underSrc) {
        checked.assertRegressedTenfold("UnderSrc", underSrc);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flag", "url"})
    void aPathIntoTheWorkTreeLeadsToTheBasesFile(String namedBy) {
        checked.assertRegressedTenfold("NamedFiles", namedBy);
    }

    @Test
    void theBaseStartsWithItsOwnLoggingConfiguration() {
        checked.assertRegressedTenfold("LoggingConfig");
    }

    @Test
    void eachSideBuildsItsOwnFile() {
        checked.assertRegressedTenfold("Index");
        assertThat(folder.resolve("app/target/index.bin")).hasContent("10");
    }

    @Test
    void bothSidesSeeTheFileThatSharedSetUpWrote() {
        checked.assertRegressedTenfold("SharedFile");
    }

    @Test
    void bothSidesGetTodaysTestResourcesAndProperties() {
        assertThat(checked.result("TestResource").verdict()).isEqualTo(Verdict.PASSED);
        checked.assertRegressedTenfold("TestInputAndCode");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TestResource", "TestInputAndCode"})
    void anEditedTestResourceIsFlaggedByName(String scenario) {
        assertThat(checked.result(scenario).loosened()).anyMatch(sentence -> sentence.contains("volume.txt"));
    }

    @Test
    void theBaseChangesNoFileOfTheUsers() {
        checked.assertPassedAt("Notes", 1);
        assertThat(folder.resolve("app/notes.txt")).hasContent("The user's");
        assertThat(repository.git("status", "--porcelain")).isEqualTo("?? app/notes.txt");
    }

    @Test
    void aScenarioThatMeetsNothingPassesAsUnchanged() {
        Result result = checked.result("Unreached");

        assertThat(result.isUnchanged()).as("It meets %s", result.reached()).isTrue();
        assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void noFolderIsLeftInTheBuildFolder() throws IOException {
        checked.assertNoFolderIsLeft();
    }

    @ParameterizedTest
    @MethodSource
    void noRandomLossEndsGreen(String scenario) {
        checked.assertRegressedTenfold(scenario);
    }

    static Stream<Named<String>> noRandomLossEndsGreen() {
        return randomLosses.descriptions().entrySet().stream().map(loss -> Named.of(loss.getValue(), loss.getKey()));
    }
}
