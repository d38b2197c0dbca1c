package io.perfscenario.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a program as a developer would at a prompt, whatever build or CI system runs these tests. */
final class Command {
    private static final String INHERITED_BY_ACCIDENT =
            "CI|JENKINS_URL|TF_BUILD|TEAMCITY_VERSION|GITHUB_.*|GIT_(DIR|INDEX_FILE|WORK_TREE)"
                    + "|(CODEBUILD|BITBUCKET|BUILDKITE|bamboo|GO_PIPELINE|SYSTEM_PULLREQUEST)_.*"
                    + "|MAVEN_(CMD_LINE_ARGS|PROJECTBASEDIR)";

    private Command() {}

    record Output(int status, String text) {
        Output succeeded() {
            assertThat(status).as("the exit code after:%n%s", text).isZero();
            return this;
        }

        Output failed() {
            assertThat(status).as("the exit code after:%n%s", text).isNotZero();
            return this;
        }
    }

    static Path folderIn(String variable) {
        assertThat(System.getenv(variable))
                .as("the environment variable %s", variable)
                .isNotBlank();
        return Path.of(System.getenv(variable));
    }

    static Output run(Path folder, List<String> words) {
        return run(folder, words, Map.of());
    }

    static Output run(Path folder, List<String> words, Map<String, String> environment) {
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().keySet().removeIf(name -> name.matches(INHERITED_BY_ACCIDENT));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // This build's .mvn/jvm.config may have leaked into it, with flags that Java 8 refuses.
        builder.environment()
                .computeIfPresent("MAVEN_OPTS", (name, flags) -> flags.replaceAll("--add-(exports|opens)[= ]\\S+", ""));
        builder.environment().putAll(environment);
        try {
            Path log = Files.createTempFile("consumer", ".log");
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                boolean ended = process.waitFor(15, TimeUnit.MINUTES);
                String text = new String(Files.readAllBytes(log), UTF_8);
                assertThat(ended).as("whether %s ended after:%n%s", words, text).isTrue();
                return new Output(process.exitValue(), text);
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }
}
