package io.perfscenario.internal.build.reference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.OuterBuild;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.testing.SampleRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@Tag("concurrent")
class MavenBaseIT {
    @TempDir
    Path work;

    @TempDir
    Path cache;

    @TempDir
    Path repository;

    @Test
    void buildsTheMergeBaseOnceUnderTodaysTestsAndTouchesNothing() throws Exception {
        SampleRepository sample = SampleRepository.maven(work, "a folder/java");
        String base =
                sample.dependOn("org.jspecify:jspecify:${jspecify.version}").commit("Add a library");
        sample.library("upstream").commit("Move on");
        sample.git("checkout", "--quiet", "-b", "feature", base);
        sample.library("second").probe("second").commit("Change both");
        Path added = jar("org/example/fresh/1/fresh-1.jar");
        Build today = Resolver.plus(
                sample.library("uncommitted").today(),
                jar("org/jspecify/jspecify/9/jspecify-9.jar"),
                jar("sample/lib/1-SNAPSHOT/lib-1-SNAPSHOT.jar"),
                sample.write("new/target/new-1.jar", "").root().resolve("new/target/new-1.jar"),
                added);
        List<String> before = Resolver.snapshot(work);
        Resolver resolver = new Resolver(sample, cache);
        Supplier<Reference> resolve =
                () -> resolver.resolve("git:main", today, "-Djspecify.version=1.0.1", "-Dtoken=hunter22");

        CompletableFuture<Reference> other = CompletableFuture.supplyAsync(resolve);
        Reference reference = resolve.get();

        assertThat(other.get()).isEqualTo(reference);
        assertThat(reference.description()).isEqualTo("main at " + base.substring(0, 7));
        assertThat(reference.mustLoad()).isEmpty();
        assertThat(sample.runProbe(reference.build())).isEqualTo("second test, first library");
        assertThat(sample.runProbe(reference.base().orElseThrow().ownCopy())).isEqualTo("first test, first library");
        assertThat(Resolver.jars(reference.build().classPath())).containsExactly("jspecify-1.0.1.jar", "fresh-1.jar");
        assertThat(reference.build().classPath())
                .filteredOn(entry -> entry.startsWith(work))
                .containsExactly(sample.project().testClasses());
        assertThat(Resolver.snapshot(work)).isEqualTo(before);

        Reference again = resolver.resolve("git:" + base, today, "-Djspecify.version=1.0.1", "-Dtoken=hunter22");
        assertThat(again.build()).isEqualTo(reference.build());
        assertThat(again.description()).isEqualTo("commit " + base.substring(0, 7));
        assertThat(resolver.progress())
                .filteredOn(line -> line.startsWith("Building"))
                .hasSize(1);
        try (Stream<Path> files = Files.walk(cache)) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(new String(Files.readAllBytes(file), UTF_8))
                            .doesNotContain("hunter22"));
        }
    }

    @Test
    void aBaseWhoseTestsDoNotCompileStillServesTodaysTests() {
        SampleRepository sample = SampleRepository.maven(work);
        String base = sample.write(SampleRepository.PROBE, "broken")
                .write("app/baseline.json", "{}")
                .commit("Record");
        sample.probe("second").library("second").commit("Mend the tests");

        Reference reference = new Resolver(sample, cache)
                .references()
                .ofLastChange(List.of(work.resolve("app/baseline.json")), sample.today())
                .orElseThrow();

        assertThat(reference.description()).isEqualTo("baseline-commit at " + base.substring(0, 7));
        assertThat(reference.base().orElseThrow().testClasses()).isEmpty();
        assertThat(sample.runProbe(reference.build())).isEqualTo("second test, first library");
    }

    @Test
    void aBaseThatDoesNotCompileFailsWithTheCompilersWordsAndLeavesNoEntry() throws IOException {
        SampleRepository sample = SampleRepository.maven(work);
        sample.write(SampleRepository.LIBRARY, "package sample; public class Library { Missing field; }")
                .commit("Break");
        Build today = sample.library("mended").today();
        Resolver resolver = new Resolver(sample, cache);

        for (int scenario = 0; scenario < 2; scenario++) {
            assertThatThrownBy(() -> resolver.resolve("git:HEAD", today))
                    .isInstanceOf(PerfException.class)
                    .hasMessageContainingAll("HEAD at", "does not build", "class Missing", "perf.buildArgs")
                    .isInstanceOfSatisfying(
                            PerfException.class, e -> assertThat(e.kind()).contains("does not build"));
        }
        assertThat(resolver.progress()).hasSize(1);
        assertThat(Resolver.snapshot(cache.resolve("bases"))).isEmpty();
    }

    @Test
    void aModuleThatTheBaseLacksGetsNoneOfTodaysMainCode() {
        SampleRepository sample = SampleRepository.maven(work);
        sample.git("rm", "-r", "--quiet", "--cached", "app");
        sample.git("commit", "--quiet", "--message", "Without app");

        Reference reference = new Resolver(sample, cache).resolve("git:HEAD", sample.today());

        assertThat(reference.base().orElseThrow().testClasses()).isEmpty();
        assertThat(reference.build().classPath())
                .containsExactly(sample.project().testClasses());
    }

    @Test
    void usesTheBasesWrapperAndKeepsPropertyValuesOutOfItsOutput() {
        SampleRepository sample = SampleRepository.maven(work);
        sample.write("mvnw", "echo \"the wrapper got $*\"; exit 1\n").commit("Add a wrapper");

        assertThatThrownBy(() -> new Resolver(sample, cache)
                        .resolve("git:HEAD", sample.today(), "-Pfast", "-Dtoken=hunter22", "-o"))
                .hasMessageContainingAll("the wrapper got", "-Pfast -Dtoken=***", "run it once online")
                .hasMessageNotContaining("hunter22");
    }

    @Test
    @EnabledIfSystemProperty(named = "mavenHome", matches = ".+")
    void findsTheMavenThatIsRunning() {
        String home = System.getProperty("mavenHome");

        OuterBuild outer = OuterBuild.find(Projects.of(work, work, Project.Tool.MAVEN));

        assertThat(outer.home()).contains(Path.of(home));
        assertThat(outer.options()).contains("-Dmaven.repo.local=" + System.getProperty("localRepository"));
    }

    private Path jar(String path) {
        return Disk.write(repository.resolve(path), "");
    }
}
