package io.perfscenario.compatibility;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** By default, the Maven that runs this build. */
record Maven(List<String> arguments, Path jdk, Path home) implements Launch {

    static Maven with(String... arguments) {
        return new Maven(
                List.of(arguments), Path.of(System.getProperty("java.home")), Path.of(System.getProperty("mavenHome")));
    }

    /** On the JDK whose folder an environment variable names. */
    Maven on(String variable) {
        return new Maven(arguments, Command.folderIn(variable), home);
    }

    Maven from(Path otherHome) {
        return new Maven(arguments, jdk, otherHome);
    }

    @Override
    public Command.Output run(Consumer consumer, String mode) {
        return run(consumer.root(), consumer.repository(), Launch.settings(mode));
    }

    Command.Output run(Path folder, LocalRepository repository, List<String> settings) {
        List<String> words = new ArrayList<>(List.of(
                home + "/bin/mvn",
                "--batch-mode",
                "--no-transfer-progress",
                "-Dmaven.repo.local=" + repository.folder(),
                "-Dextension.version=" + LocalRepository.VERSION));
        words.addAll(settings);
        words.addAll(arguments);
        return Command.run(folder, words, Map.of("JAVA_HOME", jdk.toString()));
    }
}
