package io.perfscenario.internal.build.reference;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.OuterBuild;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.testing.SampleRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Resolves references for a sample, and keeps the lines of progress. */
record Resolver(Project project, Path cache, List<String> progress) {

    Resolver(SampleRepository sample, Path cache) {
        this(sample.project(), cache, new CopyOnWriteArrayList<>());
    }

    References references(String... buildArgs) {
        // Whatever this project's own build was given, such as profiles, is not meant for the sample.
        OuterBuild found = OuterBuild.find(project);
        List<String> repository = found.options().stream()
                .filter(option -> option.startsWith("-Dmaven.repo.local="))
                .toList();
        OuterBuild outer = new OuterBuild(found.home(), found.javaHome(), repository, true);
        return new References(project, cache, List.of(buildArgs), Duration.ofMinutes(5), progress::add, () -> outer);
    }

    Reference resolve(String against, Build from, String... buildArgs) {
        return references(buildArgs).resolve(Against.parse(against).orElseThrow(), from);
    }

    static List<String> jars(List<Path> entries) {
        return entries.stream()
                .map(entry -> entry.getFileName().toString())
                .filter(name -> name.endsWith(".jar"))
                .toList();
    }

    static Build plus(Build build, Path... entries) {
        return new Build(
                build.javaHome(),
                Stream.concat(build.classPath().stream(), Stream.of(entries)).toList());
    }

    /** Each file under the folder, with its size and time. */
    static List<String> snapshot(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file + " " + file.toFile().length() + " "
                            + file.toFile().lastModified())
                    .sorted()
                    .toList();
        }
    }
}
