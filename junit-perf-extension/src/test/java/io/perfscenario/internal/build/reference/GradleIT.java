package io.perfscenario.internal.build.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.testing.SampleRepository;
import io.perfscenario.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@Tag("concurrent")
@EnabledIf(Tools.GRADLE)
class GradleIT {
    @TempDir
    Path work;

    @TempDir
    Path cache;

    @Test
    void buildsTheBaseAndSwapsAnArtifactOnIt() throws IOException {
        SampleRepository sample = SampleRepository.gradle(work);
        sample.dependOn("org.apache.derby:derby:10.16.1.1")
                .write("app/src/test/resources/data.txt", "")
                .commit("Use Derby");
        Path resources = Files.createDirectories(work.resolve("app/build/resources/test"));
        Path sibling = Disk.write(work.resolve("lib/build/libs/lib-2.jar"), "");
        Build today = Resolver.plus(sample.library("second").probe("second").today(), resources, sibling);
        List<String> before = Resolver.snapshot(work);
        Resolver resolver = new Resolver(sample, cache);

        Reference base = resolver.resolve("git:HEAD", today);

        assertThat(sample.runProbe(base.build())).isEqualTo("second test, first library");
        Build ownCopy = base.base().orElseThrow().ownCopy();
        assertThat(sample.runProbe(ownCopy)).isEqualTo("first test, first library");
        assertThat(ownCopy.classPath()).anyMatch(entry -> Files.exists(entry.resolve("data.txt")));
        assertThat(base.build().classPath())
                .filteredOn(entry -> entry.startsWith(work))
                .containsExactly(sample.project().testClasses(), resources);
        assertThat(Resolver.jars(base.build().classPath()))
                .containsExactly("lib.jar", "derby-10.16.1.1.jar", "derbyshared-10.16.1.1.jar");

        Reference swapped = resolver.resolve("maven:org.apache.derby:derby:10.14.2.0", base.build());

        assertThat(Resolver.jars(swapped.build().classPath())).containsExactly("lib.jar", "derby-10.14.2.0.jar");
        assertThat(Resolver.snapshot(work)).isEqualTo(before);
    }

    @Test
    void aBuildFolderOutsideTheWorkTreeIsNotOverwritten(@TempDir Path outside) throws IOException {
        SampleRepository sample = SampleRepository.gradle(work);
        sample.write("gradle.properties", "org.gradle.vfs.watch=true")
                .write("build.gradle", "subprojects { layout.buildDirectory = file(\"%s/$name\") }".formatted(outside))
                .commit("Move the build folders");
        assertThat(sample.library("second").probe("second").build("testClasses").status())
                .isZero();
        Path tests = outside.resolve("app/classes/java/test");
        Project project = Projects.containing(tests, work.resolve("app"));
        Build today = new Build(
                Path.of(System.getProperty("java.home")),
                List.of(tests, outside.resolve("app/classes/java/main"), outside.resolve("lib/libs/lib.jar")));
        List<String> before = Resolver.snapshot(outside);

        Reference base = new Resolver(project, cache, new ArrayList<>()).resolve("git:HEAD", today);

        assertThat(sample.runProbe(base.build())).isEqualTo("second test, first library");
        assertThat(Resolver.snapshot(outside)).isEqualTo(before);
    }

    @Test
    void aModuleWithoutSourceSetsIsNewOnlyIfItHasThemToday(@TempDir Path otherCache) {
        SampleRepository sample = SampleRepository.gradle(work);
        sample.write("app/build.gradle", "").commit("Compile app in some other way");
        Build today = sample.today();

        assertThatThrownBy(() -> new Resolver(sample, cache).resolve("git:HEAD", today))
                .hasMessageContainingAll("Java source set", "Kotlin Multiplatform");

        Reference base = new Resolver(sample.dependOn(), otherCache).resolve("git:HEAD", today);
        assertThat(base.base().orElseThrow().testClasses()).isEmpty();
    }

    @Test
    void aBaseWhoseTestsDoNotCompileStillServesTodaysTests() {
        SampleRepository sample = SampleRepository.gradle(work);
        sample.write(SampleRepository.PROBE, "broken").commit("Break the tests");

        Reference base = new Resolver(sample, cache)
                .resolve("git:HEAD", sample.probe("second").library("second").today());

        assertThat(base.base().orElseThrow().testClasses()).isEmpty();
        assertThat(sample.runProbe(base.build())).isEqualTo("second test, first library");
    }

    @Test
    void aBaseThatDoesNotCompileIsAnError() {
        SampleRepository sample = SampleRepository.gradle(work);
        sample.write("app/src/main/java/sample/Broken.java", "class Broken { Missing field; }")
                .commit("Break");
        sample.write("app/src/main/java/sample/Broken.java", "class Broken {}");

        assertThatThrownBy(() -> new Resolver(sample, cache).resolve("git:HEAD", sample.today()))
                .isInstanceOf(PerfException.class)
                .hasMessageContainingAll("does not build", "class Missing");
    }
}
