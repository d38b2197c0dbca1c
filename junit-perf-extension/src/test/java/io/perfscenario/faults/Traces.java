package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** What forks must not leave behind. */
final class Traces {
    private Traces() {}

    static void assertNoneOfThisJvm() {
        assertThat(forksOfThisJvm()).isEmpty();
        assertThat(foldersIn(Path.of(System.getProperty("java.io.tmpdir"))))
                .noneMatch(name -> name.startsWith(
                        "perfscenario-fork-" + ProcessHandle.current().pid() + "-"));
    }

    static List<ProcessHandle> forksOfThisJvm() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").endsWith(".ForkMain"))
                .toList();
    }

    static List<String> foldersIn(Path parent) {
        return List.of(Objects.requireNonNullElse(parent.toFile().list(), new String[0]));
    }

    /** An orphan that has ended may stay in the process table, without its command, until something reaps it. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
