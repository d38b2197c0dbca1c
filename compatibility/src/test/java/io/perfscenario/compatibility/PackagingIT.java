package io.perfscenario.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@Tag("concurrent")
class PackagingIT {
    @Test
    @Tag("basic")
    void theJarIsAModuleWithNothingOutsideItsOwnPackages() throws IOException {
        Path jar = LocalRepository.withPackagedJar().extension(".jar");
        Map<String, String> entries = entries(jar);
        Pattern unrelocated =
                Pattern.compile("(?<!github.)com/google/gson|org/apache/commons/math3|org/HdrHistogram|com/samskivert");

        assertThat(ModuleFinder.of(jar).find("io.perfscenario")).isPresent();
        assertThat(entries.keySet())
                .allMatch(name -> name.matches(
                        "io/perfscenario/.*|META-INF/(MANIFEST.MF|[A-Z-]+\\.txt|services/org\\.junit\\..*)"))
                .noneMatch(name -> unrelocated.matcher(entries.get(name)).find());
    }

    @Test
    @Tag("basic")
    void theJarHoldsTheNoticesOfWhatItBundles() throws IOException {
        Map<String, String> entries = entries(LocalRepository.withPackagedJar().extension(".jar"));

        assertThat(entries.keySet().stream()
                        .filter(name -> name.startsWith("io/perfscenario/shaded/"))
                        .map(name -> "io.perfscenario.shaded." + name.split("/", -1)[3])
                        .distinct())
                .isNotEmpty()
                .allSatisfy(library ->
                        assertThat(entries.get("META-INF/THIRD-PARTY.txt")).contains(library));
        assertThat(entries.get("META-INF/LICENSE.txt")).contains("Apache License", "Gil Tene");
        assertThat(entries.get("META-INF/NOTICE.txt")).contains("Apache Commons Math");
    }

    @Test
    @Tag("basic")
    void theApiAndEveryServiceLoadOnJava8() throws IOException {
        Map<String, String> entries = entries(LocalRepository.withPackagedJar().extension(".jar"));
        Stream<String> api =
                entries.keySet().stream().filter(name -> name.matches("io/perfscenario/(assertj/)?[^/]+\\.class"));
        Stream<String> services = entries.keySet().stream()
                .filter(name -> name.startsWith("META-INF/services/"))
                .flatMap(name -> entries.get(name).lines())
                .map(type -> type.replace('.', '/') + ".class");

        assertThat(Stream.concat(api, services))
                .isNotEmpty()
                .allSatisfy(name -> assertThat((int) entries.get(name).charAt(7))
                        .as("the class file version of %s", name)
                        .isEqualTo(52));
    }

    @Test
    @Tag("basic")
    void thePomBringsNoDependencyToItsUsers() throws IOException {
        String pom = Files.readString(LocalRepository.withPackagedJar().extension(".pom"));

        assertThat(Pattern.compile("(?s)<dependency>.*?</dependency>")
                        .matcher(pom)
                        .results())
                .isNotEmpty()
                .allSatisfy(dependency -> assertThat(dependency.group()).containsPattern("<scope>(provided|test)<"));
    }

    @Test
    @EnabledIf("isGitCheckout")
    void installsFromACloneAndRunsWithoutIt(@TempDir Path clone, @TempDir Path folder) throws IOException {
        LocalRepository repository = LocalRepository.empty();
        Path sources = clone.resolve("sources");
        Command.run(
                        clone,
                        List.of(
                                "git",
                                "clone",
                                "--depth=1",
                                LocalRepository.CHECKOUT.toUri().toString(),
                                "sources"))
                .succeeded();

        Maven.with("install", "-pl", "junit-perf-extension", "-am", "-P!lint", "-Dmaven.test.skip")
                .run(sources, repository, List.of())
                .succeeded();
        Files.move(sources, clone.resolve("gone"));

        assertThat(entries(repository.extension("-sources.jar"))).containsKey("io/perfscenario/PerfScenario.java");
        assertThat(entries(repository.extension("-javadoc.jar")).keySet())
                .contains("io/perfscenario/PerfScenario.html", "io/perfscenario/assertj/PerfAssertions.html")
                .noneMatch(name -> name.contains("/internal/"));
        Consumer.copy("everyday", folder, repository).assertGates(Maven.with("test"), 1);
    }

    static boolean isGitCheckout() {
        return Files.exists(LocalRepository.CHECKOUT.resolve(".git"));
    }

    private static Map<String, String> entries(Path jar) throws IOException {
        Map<String, String> entries = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!entry.isDirectory()) {
                    entries.put(
                            entry.getName(),
                            new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1));
                }
            }
        }
        return entries;
    }
}
