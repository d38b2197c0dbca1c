package io.perfscenario.compatibility;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The Gradle on the path. */
final class Gradle implements Launch {
    static boolean isInstalled() {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(entry -> Files.isExecutable(Path.of(entry, "gradle")));
    }

    @Override
    public Command.Output run(Consumer consumer, String mode) {
        List<String> words = new ArrayList<>(List.of(
                "gradle",
                "--no-daemon",
                "--console=plain",
                "-Dmaven.repo.local=" + consumer.repository().folder(),
                "-Dextension.version=" + LocalRepository.VERSION,
                "test"));
        words.addAll(Launch.settings(mode));
        return Command.run(consumer.root(), words);
    }

    @Override
    public String output() {
        return "build/perf";
    }
}
