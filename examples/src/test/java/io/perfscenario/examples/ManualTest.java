package io.perfscenario.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual true to what the build compiles. */
class ManualTest {
    private static final Path ROOT = Path.of("..");

    @Test
    void everyJavaExampleIsCodeThatTheBuildCompiles() throws IOException {
        List<String> sources = Stream.of(
                        files("examples/src", ".java"),
                        files("examples/spring/src", ".java"),
                        files("derby-scenarios/src", ".java"))
                .flatMap(List::stream)
                .map(file -> squeezed(read(file)))
                .toList();

        assertThat(pages().flatMap(page -> matches("(?s)```java\n(.*?)```", page)))
                .isNotEmpty()
                .allSatisfy(example -> assertThat(
                                sources.stream().anyMatch(source -> source.contains(squeezed(example))))
                        .as("among the sources:%n%s", example)
                        .isTrue());
    }

    @Test
    void theFirstPageShowsTheGradleBuildThatIsTested() {
        assertThat(read(ROOT.resolve("docs/getting-started.md")))
                .contains(read(ROOT.resolve("examples/gradle/build.gradle")));
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        assertThat(pages().flatMap(
                                page -> matches("]\\((?!https?:)([^)#]+)", page).map(page::resolveSibling)))
                .isNotEmpty()
                .allSatisfy(target -> assertThat(target).exists());
    }

    @Test
    void everyLinkToASectionLeadsToAHeading() throws IOException {
        assertThat(pages())
                .allSatisfy(page -> assertThat(matches("]\\((?!https?:)([^)#]*#[^)]+)", page))
                        .allSatisfy(link -> {
                            Path target = link.startsWith("#")
                                    ? page
                                    : page.resolveSibling(link.substring(0, link.indexOf('#')));
                            assertThat(matches("(?m)^#+ (.*)", target)
                                            .map(heading -> heading.toLowerCase(Locale.ROOT)
                                                    .replaceAll("[^\\w -]", "")
                                                    .replace(' ', '-')))
                                    .as("%s in %s", link, page)
                                    .contains(link.substring(link.indexOf('#') + 1));
                        }));
    }

    private static Stream<Path> pages() throws IOException {
        return Stream.concat(
                Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")), files("docs", ".md").stream());
    }

    private static Stream<String> matches(String pattern, Path page) {
        return Pattern.compile(pattern).matcher(read(page)).results().map(found -> found.group(1));
    }

    private static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private static String squeezed(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
