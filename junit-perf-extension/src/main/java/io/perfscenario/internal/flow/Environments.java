package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.fingerprint.InlinedConstants;
import io.perfscenario.internal.measure.ForkFolders;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.os.Folders;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prepares the code and files that each side of a trial runs on, and removes them afterwards. */
final class Environments implements AutoCloseable {
    private static final Pattern OF_THE_JVM = Pattern.compile("(?:java|sun|user|perf)\\..*");

    private final Scenario scenario;
    private final List<Path> folders = new ArrayList<>();

    Environments(Scenario scenario) {
        this.scenario = scenario;
    }

    Side.Environment ofThisBuild() {
        return new Side.Environment(scenario.thisBuild(), scenario.project().module(), Map.of(), Optional.empty());
    }

    /** The reference with today's scenario in it, or empty if the scenario cannot be given its constants. */
    Optional<Side.Environment> withTodaysScenario(Reference reference) {
        return withOwnConstants(reference.build()).map(build -> in(reference, build, Optional.empty()));
    }

    Side.Environment withOwnCopy(Reference reference, ScenarioCode.Copy copy) {
        return in(reference, reference.base().orElseThrow().ownCopy(), Optional.of(copy.testId()));
    }

    Optional<Build> withOwnConstants(Build other) {
        return InlinedConstants.adapt(scenario.testCode(), scenario.thisBuild(), withOwnCode(other), this::newFolder);
    }

    /** Today's version of the scenario's code goes ahead of all that makes it another build. */
    private Build withOwnCode(Build other) {
        List<Path> entries = other.classPath();
        int shared = (int) entries.stream()
                .takeWhile(scenario.thisBuild().classPath()::contains)
                .count();
        return shared == entries.size()
                ? other
                : new Build(
                        other.javaHome(),
                        Stream.of(entries.subList(0, shared), scenario.code().entriesForEverySide(), entries)
                                .flatMap(List::stream)
                                .distinct()
                                .toList());
    }

    private Side.Environment in(Reference reference, Build build, Optional<String> testId) {
        Optional<WorkTree> tree = reference.base().map(Reference.Base::workTree).filter(WorkTree::hasChangedData);
        if (tree.isEmpty()) {
            return new Side.Environment(build, scenario.project().module(), Map.of(), testId);
        }
        Path folder = newFolder();
        tree.get().writeWithoutChange(folder);
        String top = tree.get().top().toString();
        Map<String, String> moved = new HashMap<>();
        scenario.code().assignment().properties().forEach((name, value) -> {
            if ((value + File.separator).startsWith(top + File.separator)
                    && !OF_THE_JVM.matcher(name).matches()) {
                moved.put(name, folder + value.substring(top.length()));
            }
        });
        Path module = folder.resolve(
                tree.get().top().relativize(Disk.real(scenario.project().module())));
        return new Side.Environment(build, module.normalize(), moved, testId);
    }

    /** It is removed with the others. */
    Path newFolder() {
        Path folder = Disk.real(Disk.get(ForkFolders::create));
        folders.add(folder);
        return folder;
    }

    @Override
    public void close() {
        folders.forEach(Folders::delete);
    }
}
