package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The other side is built as this one was: with a profile from a long command line, and an untracked maven.config. */
@Tag("concurrent")
class OtherMavensIT {
    // Or Maven 4 asks every repository that any plugin's pom names for its list of groups.
    private static final String NO_PREFIX_FILES = "-Daether.remoteRepositoryFilter.prefixes=false";

    @TempDir
    Path folder;

    @TempDir
    Path outside;

    @ParameterizedTest
    @ValueSource(strings = {"3.9.11", "4.0.0-rc-5"})
    void comparesWithACommitAndWithAnotherVersion(String version) throws IOException {
        Consumer project = Consumer.copy("siblings", folder, LocalRepository.withPackagedJar());
        Path root = project.root();
        Files.delete(root.resolve("app/src/main/java/shop/Prices.java"));
        if (version.startsWith("4")) {
            leaveSubprojectsToBeFound(root);
        }
        project.commit();
        Files.writeString(
                Files.createDirectory(folder.resolve(".mvn")).resolve("maven.config"),
                "-Dmaven.repo.local.tail=" + repositoryWithTaxes() + "\n");
        Maven maven = Maven.with("test", "-Dnotes=" + "x".repeat(5000), "-Pfull", NO_PREFIX_FILES)
                .from(Path.of("target/mavens/apache-maven-" + version).toAbsolutePath());
        edit(root.resolve("lib/src/main/java/shop/Prices.java"), "PASSES = 1;", "PASSES = 100;");

        assertThat(maven.run(root, project.repository(), against("git:HEAD"))
                        .failed()
                        .text())
                .contains("PricesTest.table is slower", "-pl app -am")
                .doesNotContain("command line is unknown");

        maven.run(root, project.repository(), against("maven:shop:taxes:2")).succeeded();
        assertThat(project.results(maven)).singleElement().asString().contains("taxes 2");
    }

    private List<String> against(String reference) {
        return List.of(
                "-Dperf.against=" + reference, "-Dperf.profile=never", "-Dperf.cache=" + outside.resolve("cache"));
    }

    private static void leaveSubprojectsToBeFound(Path root) throws IOException {
        for (String module : List.of("", "app", "lib")) {
            edit(root.resolve(module).resolve("pom.xml"), "4\\.0\\.0", "4.1.0");
        }
        edit(root.resolve("pom.xml"), "<modules>.*</modules>", "");
        edit(root.resolve("lib/pom.xml"), "(?s)<parent>.*</parent>", "<parent/>");
    }

    private Path repositoryWithTaxes() throws IOException {
        Path repository = outside.resolve("repository");
        for (String version : List.of("1", "2")) {
            Path place = Files.createDirectories(repository.resolve("shop/taxes/" + version));
            Files.writeString(
                    place.resolve("taxes-" + version + ".pom"),
                    "<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>taxes</artifactId>"
                            + "<version>" + version + "</version></project>");
            try (JarOutputStream jar =
                    new JarOutputStream(Files.newOutputStream(place.resolve("taxes-" + version + ".jar")))) {
                jar.putNextEntry(new JarEntry("rates-" + version + ".txt"));
            }
        }
        return repository;
    }

    private static void edit(Path file, String pattern, String replacement) throws IOException {
        Files.writeString(file, Files.readString(file).replaceAll(pattern, replacement));
    }
}
