package io.perfscenario.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The check command in real builds. Scenarios are gated by a counter, so no verdict rests on timing. */
@Tag("concurrent")
class CheckIT {
    private static final Path EXTENSION =
            Path.of(System.getProperty("extensionJar")).toAbsolutePath().normalize();
    private static final String PARENT = "<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>";
    private static final String POM = """
            <project><modelVersion>4.0.0</modelVersion>%s<packaging>pom</packaging>
              <modules>%s</modules>
              <properties><maven.compiler.release>17</maven.compiler.release><excludedGroups>perf</excludedGroups>
                <argLine>-XX:TieredStopAtLevel=1</argLine></properties>
              <dependencies>
                <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
                  <version>%s</version><scope>test</scope></dependency>
                <dependency><groupId>io.perfscenario</groupId><artifactId>junit-perf-extension</artifactId>
                  <version>0</version><scope>system</scope><systemPath>%s</systemPath></dependency>
              </dependencies>
              <build><plugins>
                <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
                <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version><configuration>
                  <properties><configurationParameters>perf.mode=off</configurationParameters></properties>
                </configuration></plugin>
              </plugins></build>
            </project>
            """;
    private static final String ON_CORE =
            "<dependency><groupId>shop</groupId><artifactId>core</artifactId><version>1</version></dependency>";

    @TempDir
    Path scratch;

    private SampleClone origin;

    @BeforeEach
    void startRepository() {
        origin = SampleClone.init(scratch.resolve("origin"));
    }

    @Test
    void aSlowFirstModuleIsRedAndNothingElseGoesUnsaid() throws IOException {
        maven("core", "app", "search", "old");
        core(100);
        // A second execution, in which the scenario passes.
        surefire("core", """
                <executions><execution><id>again</id><goals><goal>test</goal></goals><configuration>
                  <systemPropertyVariables><cheap>true</cheap></systemPropertyVariables>
                </configuration></execution></executions>
                """);
        tests("core", "CoreTest", scenario("", "costs", "Boolean.getBoolean(\"cheap\") ? 1 : Core.cost()"));
        origin.write("core/src/test/resources/junit-platform.properties", "perf.mode=off");
        String neverHere = scenario("@DisabledOnOs(OS.LINUX) @EnabledOnOs(OS.LINUX)", "neverHere", "1");
        String needsServer = scenario("", "needsServer", "1").replace("{ c", "{ Assumptions.abort(); c");
        tests(
                "app",
                "AppTest",
                scenario("", "same", "1"),
                scenario("", "oldName", "1"),
                scenario("", "switchedOff", "1"),
                scenario("", "assumes", "1").replace("{ c", "{ Assumptions.assumeTrue(Core.cost() < 200); c"),
                neverHere,
                needsServer);
        tests("search", "SearchTest", scenario("", "finds", "1"));
        tests("old", "OldTest", scenario("", "only", "1"));
        origin.commit("Start");
        origin.git("switch", "--quiet", "--create", "change");
        core(300);
        origin.write(
                "app/src/test/java/shop/AppTest.java",
                origin.read("app/src/test/java/shop/AppTest.java")
                        .replace("oldName", "newName")
                        .replace("void switchedOff", "@DisabledOnOs({OS.LINUX, OS.MAC, OS.WINDOWS}) void switchedOff"));
        tests("app", "BrokenTest", "int size = Integer.parseInt(\"x\");", scenario("", "starts", "size"));
        tests("app", "ExtraPerf", scenario("", "extra", "1"));
        origin.delete("search/src").delete("old/src");
        tests("search", "SearchPerf", scenario("", "finds", "1"));
        origin.write("core/src/main/java/shop/Unused.java", "package shop; class Unused {\nvoid join() {} }");
        origin.write("old/src/main/java/Lone.java", "class Lone {}");
        origin.commit("Change");
        origin.commit("Leave the base out of a shallow clone");
        SampleClone clone = origin.shallow("change", scratch.resolve("a clone"));

        assertThat(check(clone).exiting(2)).contains("Or add --fetch");
        Ran ran = check(clone, "--fetch");

        assertThat(ran.exiting(1))
                .contains("Scenario 1 of 10: CoreTest.costs", "The check fails: a scenario regressed.")
                .containsSubsequence("(again) @ core", "CoreTest.costs passed as unchanged")
                .contains("::error file=core/src/main/java/shop/Core.java,line=5,title=CoreTest.costs::")
                .contains("::warning title=OldTest.only::");
        String summary = clone.read("perf-report/summary.md");
        assertThat(rows(summary))
                .as(summary)
                .containsExactlyInAnyOrder(
                        "Error BrokenTest.starts",
                        "Regressed CoreTest.costs",
                        "Removed AppTest.oldName",
                        "Removed OldTest.only",
                        "Removed SearchTest.finds",
                        "Not run AppTest.switchedOff",
                        "Not run AppTest.assumes",
                        "Not run ExtraPerf.extra",
                        "Not run SearchPerf.finds",
                        "Skipped AppTest.neverHere",
                        "Skipped AppTest.needsServer");
        assertThat(summary).contains("- `AppTest.same`", "- `AppTest.newName`");
        assertThat(summary).as("What BrokenTest runs is not known").doesNotContain("changed method");
        assertThat(Files.readString(scratch.resolve("step.md")))
                .contains(summary)
                .containsOnlyOnce("###");
        assertThat(clone.git("status", "--porcelain")).isEmpty();

        clone.delete("app/src/test/java/shop/BrokenTest.java").delete("app/target");
        Ran mended = check(clone);
        assertThat(clone.read("perf-report/summary.md"))
                .contains(
                        "The scenarios ran 1 of 3 changed methods.",
                        "- `shop.Unused: <init> (line 1), join (line 2)`",
                        "- `old/src/main/java/Lone.java: on no scenario's class path`")
                .containsPattern("run none of the project's main code: .*AppTest.same");
        assertThat(mended.err()).contains("::notice file=core/src/main/java/shop/Unused.java,line=2,title=Not run");
    }

    @Test
    @Tag("basic")
    void aDocsOnlyChangeIsGreenAndDeletingTheOnlyScenarioIsNot() {
        maven("core");
        core(100);
        tests("core", "CoreTest", scenario("", "costs", "Core.cost()"));
        origin.commit("Start");
        origin.write("README.md", "New");

        assertThat(check(origin, "--against=main").exiting(0))
                .contains("1 of 1 scenario passed (1 as unchanged)", "The change edits no method");

        origin.delete("core/src/test").delete("core/target");
        assertThat(check(origin, "--against=main").exiting(3)).contains("it ran no scenario");
        assertThat(origin.read("perf-report/summary.md")).contains("No scenario ran", "CoreTest.costs");
    }

    @Test
    void whatAPomOrTheCommandLineLeavesOutIsNoPass() {
        maven("core", "app", "excluded");
        core(100);
        tests("core", "CoreTest", scenario("", "chosen", "1"), scenario("", "other", "1"));
        tests("core", "OffTest", scenario("@Disabled", "off", "1"));
        origin.write("core/src/slow/java/shop/SlowTest.java", source("SlowTest", scenario("", "chosen", "1")));
        tests("excluded", "CoreTest", scenario("", "chosen", "1"));
        surefire("excluded", "<configuration><excludedGroups>perf</excludedGroups></configuration>");
        origin.write("app/src/test/java/AppTest.java", "class AppTest {}");
        origin.commit("Start");

        Ran ran = check(origin, "--against=main", "--", "-Dtest=CoreTest#chosen");

        assertThat(ran.exiting(3)).contains("1 of 4 scenarios passed");
        assertThat(ran.out().strip()).endsWith("The build left out 3 scenarios.");
        assertThat(rows(origin.read("perf-report/summary.md")))
                .containsExactlyInAnyOrder(
                        "Not run CoreTest.other",
                        "Not run SlowTest.chosen",
                        "Not run shop.CoreTest#chosen",
                        "Skipped OffTest.off");
        assertThat(Ran.cli("report", origin.top().resolve("perf-report"), "--output", scratch.resolve("merged"))
                        .exiting(3))
                .contains("The build left out 3 scenarios.");
    }

    @Test
    void aMergedResultsPipelineIsNotBlamedForTheTargetsOwnLoss() {
        maven("core");
        core(100);
        tests("core", "CoreTest", scenario("", "costs", "Core.cost()"));
        String branchPoint = origin.commit("Start");
        origin.git("switch", "--quiet", "--create", "change");
        origin.write("README.md", "New").commit("Docs");
        origin.git("switch", "--quiet", "main");
        core(300);
        String target = origin.commit("Slow down");
        origin.git("switch", "--quiet", "--create", "merged");
        origin.git("merge", "--quiet", "--no-edit", "change");

        Ran ran = origin.shallow("merged", scratch.resolve("clone"))
                .run(
                        SampleClone.jar("check", "--fetch"),
                        Map.of(
                                "CI_MERGE_REQUEST_DIFF_BASE_SHA", branchPoint,
                                "CI_MERGE_REQUEST_TARGET_BRANCH_SHA", target,
                                "XDG_CACHE_HOME", scratch.resolve("cache").toString()));

        assertThat(ran.exiting(0)).contains("meets nothing that differs from commit " + target.substring(0, 7));
    }

    @Test
    void aModuleWithNoTestFrameworkIsNamedWithARemedyThatWorks() {
        maven("core", "app");
        core(100);
        String withoutFramework = """
                <project><modelVersion>4.0.0</modelVersion>
                  <groupId>shop</groupId><artifactId>core</artifactId><version>1</version>
                  <properties><maven.compiler.release>17</maven.compiler.release></properties>
                  <dependencies></dependencies>
                """ + POM.substring(POM.indexOf("<build>"));
        origin.write("core/pom.xml", withoutFramework).write("core/src/test/resources/words.txt", "word");
        tests("app", "AppTest", scenario("", "costs", "Core.cost()"));
        origin.commit("Start");

        assertThat(check(origin, "--against=main").exiting(2))
                .contains("The module core has test files", "Add junit:junit:4.13.2");

        origin.write("core/pom.xml", withoutFramework.replace("<dependencies>", """
                <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId>
                  <version>4.13.2</version><scope>test</scope></dependency>
                """));
        origin.write(
                "core/src/test/java/OldTest.java",
                "public class OldTest { @org.junit.Test public void a() { throw new Error(\"a unit test ran\"); } }");
        assertThat(check(origin, "--against=main").exiting(0))
                .contains("1 of 1 scenario passed")
                .doesNotContain("has test files", "a unit test ran");
    }

    @Test
    void aTestJvmThatDiesIsNoPass() {
        maven("core");
        core(100);
        tests(
                "core",
                "CoreTest",
                "@BeforeAll static void die() { Runtime.getRuntime().halt(0); }",
                scenario("", "a", "1"));
        origin.commit("Start");

        assertThat(check(origin, "--against=main").exiting(2)).contains("The check fails: the build did not succeed.");
        assertThat(rows(origin.read("perf-report/summary.md")))
                .contains("Error The test JVM of core", "Not run CoreTest.a");
    }

    @Test
    @EnabledIf("hasGradle")
    void theManualsGradleTasksAreCheckedInBothLanguages() throws IOException {
        origin.write("settings.gradle", "include 'core', 'app'")
                .write("core/build.gradle", example("build.gradle"))
                .write(
                        "app/build.gradle.kts",
                        example("build.gradle.kts") + "dependencies { implementation(project(\":core\")) }");
        core(100);
        tests(
                "core",
                "CoreTest",
                scenario("", "costs", "Core.cost()"),
                "@Test void plain() { throw new Error(\"a unit test ran\"); }");
        tests("app", "AppTest", scenario("", "same", "1"), scenario("", "gone", "1"));
        origin.commit("Start");
        core(300);
        tests("app", "AppTest", scenario("", "same", "1"));

        assertThat(check(origin, "--against=main").exiting(1))
                .contains("Task :core:perfTest", "Task :app:perfTest", "Scenario 2 of 2")
                .doesNotContain("a unit test ran", "Task :core:test\n");
        String summary = origin.read("perf-report/summary.md");
        assertThat(rows(summary)).containsExactly("Regressed CoreTest.costs", "Removed AppTest.gone");
        assertThat(summary).contains("- `AppTest.same`");
    }

    @Test
    @EnabledIf("hasGradle")
    void theManualsRecipeGatesAJmhSourceSetUnderTheUsualPlugin() throws IOException {
        String manual =
                Files.readString(EXTENSION.resolve("../../../docs/jmh.md").normalize());
        Path frontEnd = Path.of(EXTENSION.toString().replace("junit-perf-extension", "junit-perf-jmh"));
        String recipe = manual.replaceFirst("(?s).*?```groovy\n(.*?)```.*", "$1")
                .replaceFirst("'io.perfscenario:[^']*'", "files('" + EXTENSION + "', '" + frontEnd + "')");
        origin.write("settings.gradle", "").write("gradle.properties", "org.gradle.isolated-projects=true");
        origin.write("build.gradle", """
                buildscript {
                    repositories { mavenCentral() }
                    dependencies { classpath 'me.champeau.jmh:jmh-gradle-plugin:0.7.3' }
                }
                apply plugin: 'me.champeau.jmh'
                repositories { mavenCentral() }
                dependencies { testImplementation 'org.junit.jupiter:junit-jupiter:%s' }
                """.formatted(System.getProperty("junitVersion")) + recipe);
        origin.write("src/test/java/BenchmarksTest.java", "@io.perfscenario.jmh.JmhScenarios class BenchmarksTest {}");
        origin.write("src/jmh/java/shop/SumBenchmark.java", """
                package shop;
                public class SumBenchmark {
                    @org.openjdk.jmh.annotations.Benchmark public long slower() { return Sums.one(1); }
                    @org.openjdk.jmh.annotations.Benchmark public long harmless() { return Sums.other(1); }
                }
                """);
        String sums = """
                package shop;
                public class Sums {
                    public static long one(long x) { for (int i = 0; i < %d; i++) { x = 31 * x + (x >>> 7); } return x; }
                    public static long other(long x) { for (int i = 0; i < 1000; i++) { x = %d * x + (x >>> 7); } return x; }
                }
                """;
        origin.write("src/main/java/shop/Sums.java", sums.formatted(1000, 31)).commit("Start");
        String[] arguments = {"--against=main", "--", "-Dperf.measure=work", "-Dperf.forks=1"};

        origin.write("src/main/java/shop/Sums.java", sums.formatted(1000, 37));
        assertThat(check(origin, arguments).exiting(0)).contains("2 of 2 scenarios passed (1 as unchanged)");

        origin.write("src/main/java/shop/Sums.java", sums.formatted(10_000, 31));
        assertThat(check(origin, arguments).exiting(1)).contains("SumBenchmark.slower is slower");
    }

    @Test
    void mavenArgsApplyAndAnAccentedNameNeedsNoLocaleUntilTheChangeEditsIt() {
        maven("core");
        core(100);
        tests(
                "core",
                "CoreTest",
                scenario("", "costs", "Core.cost() * Integer.parseInt(System.getProperty(\"given\"))"));
        String accented = "mkdir -p docs; echo PerfScenario >> \"docs/$(printf 'caf\\303\\251').md\"";
        origin.run(List.of("sh", "-c", accented), Map.of()).exiting(0);
        origin.commit("Start");
        core(300);
        Map<String, String> variables = Map.of(
                "LC_ALL",
                "C",
                "MAVEN_ARGS",
                "-Dgiven=1 -Dperf.profile=never",
                "XDG_CACHE_HOME",
                scratch.resolve("cache").toString());

        assertThat(origin.run(SampleClone.jar("check", "--against=main"), variables)
                        .exiting(1))
                .contains("CoreTest.costs breaks a limit");

        origin.run(List.of("sh", "-c", accented), Map.of()).exiting(0);
        assertThat(origin.run(SampleClone.jar("check", "--against=main"), variables)
                        .exiting(2))
                .contains("LC_ALL=C.UTF-8");
    }

    @Test
    void aCheckThatIsToldToStopSummarizesWhatFinishedAndLeavesNothing() throws Exception {
        maven("core");
        core(100);
        Path pid = scratch.resolve("pid");
        tests("core", "ATest", scenario("", "finishes", "1"));
        tests("core", "BTest", """
                @BeforeAll static void detach() throws Exception {
                    new ProcessBuilder("sh", "-c", "sleep 600 & echo $! > %s.new").start().waitFor();
                }
                static int hang() {
                    new java.io.File("%1$s.new").renameTo(new java.io.File("%1$s"));
                    while (true) { java.util.concurrent.locks.LockSupport.park(); }
                }
                """.formatted(pid), scenario("", "hangs", "hang()"));
        origin.commit("Start");
        Path temporary = Files.createDirectory(scratch.resolve("tmp"));
        ProcessBuilder builder = origin.builder(
                        SampleClone.jar("check", "--against=main", "--", "-Dsurefire.runOrder=alphabetical"))
                .redirectOutput(scratch.resolve("out").toFile())
                .redirectError(scratch.resolve("err").toFile());
        builder.environment().put("XDG_CACHE_HOME", scratch.resolve("cache").toString());
        builder.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary);
        Process check = builder.start();
        while (!Files.exists(pid) && !check.waitFor(100, TimeUnit.MILLISECONDS)) {
            Thread.onSpinWait();
        }
        List<ProcessHandle> started = new ArrayList<>(check.descendants().toList());
        started.add(
                ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow());

        check.destroy();

        assertThat(check.waitFor()).isEqualTo(143);
        assertThat(Files.readString(scratch.resolve("out")))
                .startsWith("The check was interrupted.")
                .hasLineCount(1);
        assertThat(Files.readString(scratch.resolve("err"))).doesNotContain("Shutdown in progress", "\tat ");
        assertThat(origin.read("perf-report/summary.md")).contains("- `ATest.finishes`", "an interruption");
        assertThat(started).allMatch(process -> process.info().command().isEmpty());
        for (Path folder : List.of(temporary, origin.top().resolve("core/target"))) {
            assertThat(folder).isDirectoryNotContaining("glob:**/perfscenario-*");
        }
    }

    static boolean hasGradle() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(entry -> Files.isExecutable(Path.of(entry, "gradle")));
    }

    private static String example(String name) throws IOException {
        return Files.readString(
                        EXTENSION.resolve("../../../examples/gradle/" + name).normalize())
                .replaceFirst("(['\"])io.perfscenario:[^'\"]*\\1", "files(\"" + EXTENSION + "\")");
    }

    /** Each row's verdict and scenario. */
    private static List<String> rows(String summary) {
        return summary.lines()
                .filter(line -> line.matches("\\| [^V].*"))
                .map(line -> line.replace('\u00a0', ' ').replaceFirst("\\| \\S+ (.*?) \\| `(.*?)`.*", "$1 $2"))
                .toList();
    }

    private Ran check(SampleClone clone, String... arguments) {
        List<String> command = new ArrayList<>(SampleClone.jar("check"));
        command.addAll(List.of(arguments));
        if (!command.contains("--")) {
            command.add("--");
        }
        command.add("-Dperf.profile=never");
        return clone.run(
                command,
                Map.of(
                        "GITHUB_ACTIONS",
                        "true",
                        "GITHUB_BASE_REF",
                        "main",
                        "GITHUB_STEP_SUMMARY",
                        scratch.resolve("step.md").toString(),
                        "XDG_CACHE_HOME",
                        scratch.resolve("cache").toString()));
    }

    private void maven(String... modules) {
        String listed = Stream.of(modules).map("<module>%s</module>"::formatted).collect(Collectors.joining());
        origin.write("pom.xml", POM.formatted(PARENT, listed, System.getProperty("junitVersion"), EXTENSION));
        for (String module : modules) {
            origin.write(module + "/pom.xml", """
                    <project><modelVersion>4.0.0</modelVersion><parent>%s</parent><artifactId>%s</artifactId>
                      <dependencies>%s</dependencies></project>
                    """.formatted(PARENT, module, module.equals("core") ? "" : ON_CORE));
        }
    }

    private void surefire(String module, String settings) {
        String build = "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>" + settings
                + "</plugin></plugins></build></project>";
        origin.write(module + "/pom.xml", origin.read(module + "/pom.xml").replace("</project>", build));
    }

    private void core(int cost) {
        origin.write("core/src/main/java/shop/Core.java", """
                package shop;
                public class Core {
                    public static int cost() {
                        int fixed = 0;
                        return fixed + %d;
                    }
                }
                """.formatted(cost));
    }

    private void tests(String module, String name, String... members) {
        origin.write(module + "/src/test/java/shop/" + name + ".java", source(name, members));
    }

    private static String source(String name, String... members) {
        return """
                package shop;
                import io.perfscenario.*;
                import org.junit.jupiter.api.*;
                import org.junit.jupiter.api.condition.*;
                class %s {
                %s}
                """.formatted(name, String.join("\n", members));
    }

    private static String scenario(String annotations, String name, String cost) {
        return """
                @PerfScenario(forks = 1, warmups = 0, repeats = 1, iterations = 1, minThroughputPercent = 0)
                @PerfLimit(counter = "cost", maxPercent = 105) %s
                void %s(Counters counters) { counters.add("cost", %s); }
                """.formatted(annotations, name, cost);
    }
}
