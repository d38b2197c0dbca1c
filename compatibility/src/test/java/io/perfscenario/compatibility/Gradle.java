package io.perfscenario.compatibility;

import java.util.ArrayList;
import java.util.List;

/** The Gradle on the path. */
final class Gradle implements Launch {

    @Override
    public Command.Output run(Consumer consumer, String mode) {
        List<String> words = new ArrayList<>(List.of(
                "gradle",
                "--no-daemon",
                "--console=plain",
                "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1",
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
