package io.perfscenario.internal.build.reference;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.BuildTool;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.RepositoryJar;
import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.build.git.Checkout;
import io.perfscenario.internal.build.git.LargeFiles;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.TempFolders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One commit, built once, with its own tests and with today's. */
record BaseBuild(Project project, Repository repository, String commit, String description) {
    /** What runs the tests is today's on both sides. Build tools and IDEs add some of it unasked. */
    private static final Pattern RUNNER = Pattern.compile("(?:junit|opentest4j|apiguardian|gradle-worker|idea_rt).*");

    private static final Pattern TEST_INPUT = Pattern.compile(
            "(?:^|/)src/(?:it|(?:test|jmh|bench(?:mark)?|perf(?:ormance)?)s?(?:[-_A-Z][^/]*)?|[^/]*(?:Test|[-_]test)s?)/");
    private static final Pattern TEST_INPUT_OF_MODULE = Pattern.compile("(?:tests?|test-?data)/");

    Reference apply(Build today, BuildTool tool, Cache cache, Consumer<String> progress) {
        Path module = repository.top().relativize(Disk.real(project.module()));
        List<Object> key = List.of(commit, module, tool.fingerprint(), LargeFiles.pointers(repository.git()));
        BuildTool.Compiled base = cache.obtain("bases", key, BuildTool.Compiled.class, folder -> {
            progress.accept("Building " + description + " for comparison; later runs reuse it");
            Path checkout = folder.resolve("src");
            Checkout.write(repository.git(), commit, checkout);
            return tool.compile(description, checkout.resolve(module), folder, today);
        });
        List<Path> tests = base.tests().stream().map(Path::of).toList();
        List<Path> main = base.main().stream().map(Path::of).toList();
        List<Path> todaysTests = tool.scenarioCode(today);
        WorkTree tree = workTree(Path.of(base.module()), tests, todaysTests);
        if (project.tool() == Project.Tool.MAVEN) {
            StaleResources.refuse(tree, today.classPath());
        }

        Set<String> inBase = main.stream().map(BaseBuild::identity).collect(Collectors.toSet());
        List<Path> added = today.classPath().stream()
                .filter(jar -> Files.isRegularFile(jar) && !inBase.contains(identity(jar)))
                .toList();
        BuildTool.Scopes scopes = added.stream().allMatch(BaseBuild::isRunner) ? BuildTool.Scopes.NONE : scopes(tool);
        List<Path> ofRunner = added.stream()
                .filter(jar -> isRunner(jar) || (!scopes.has(jar) && !isOfChange(jar, tree)))
                .toList();
        List<Path> forTodaysTests = added.stream()
                .filter(jar -> ofRunner.contains(jar) || scopes.isOnlyForTests(jar))
                .toList();
        Reference.Base own =
                new Reference.Base(commit, Path.of(base.module()), tests, join(today, tests, main, ofRunner), tree);
        return new Reference(description, join(today, todaysTests, main, forTodaysTests), List.of(), Optional.of(own));
    }

    private WorkTree workTree(Path inCheckout, List<Path> tests, List<Path> todaysTests) {
        Path top = repository.top();
        Path module = Disk.real(project.module());
        Set<Path> changed = Set.copyOf(repository.changedSince(commit));
        Set<Path> testInput = changed.stream()
                .filter(file ->
                        isTestInput(Folders.portable(file), Folders.portable(module.relativize(top.resolve(file)))))
                .collect(Collectors.toSet());
        Map<Path, Optional<Path>> resources = new HashMap<>();
        testInput.stream()
                .filter(file -> top.resolve(file).startsWith(module))
                .flatMap(WorkTree::resourceNames)
                .filter(name ->
                        find(name, tests).or(() -> find(name, todaysTests)).isPresent())
                .forEach(name -> resources.put(name, find(name, todaysTests)));
        return new WorkTree(top, inCheckout.resolve(module.relativize(top)).normalize(), changed, testInput, resources);
    }

    /** A package of main code may have any name. */
    private static boolean isTestInput(String fromTop, String fromModule) {
        return !fromModule.contains("src/main/")
                && (TEST_INPUT.matcher(fromTop).find()
                        || TEST_INPUT_OF_MODULE.matcher(fromModule).lookingAt());
    }

    private static Optional<Path> find(Path name, List<Path> folders) {
        return folders.stream()
                .map(folder -> folder.resolve(name))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static BuildTool.Scopes scopes(BuildTool tool) {
        Path scratch = Disk.get(TempFolders::create);
        try {
            return tool.scopes(scratch);
        } finally {
            Folders.delete(scratch);
        }
    }

    private static boolean isOfChange(Path jar, WorkTree tree) {
        Path file = Disk.real(jar);
        return file.startsWith(tree.top())
                && (tree.changed().contains(tree.top().relativize(file))
                        || Disk.name(file, 1).equals("target"));
    }

    private static boolean isRunner(Path jar) {
        return RUNNER.matcher(Disk.name(jar, 0)).matches();
    }

    private static String identity(Path entry) {
        return RepositoryJar.at(entry).map(RepositoryJar::identity).orElseGet(() -> BuildTool.Scopes.nameOf(entry));
    }

    private static Build join(Build today, List<Path> tests, List<Path> main, List<Path> added) {
        return new Build(
                today.javaHome(),
                Stream.of(tests, main, added).flatMap(List::stream).distinct().toList());
    }
}
