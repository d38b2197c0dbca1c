package io.perfscenario.cli.baselines;

import io.perfscenario.cli.files.FileTree;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.Baselines;
import io.perfscenario.internal.result.StoredBaseline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The baselines of every module in a folder. */
public final class Inventory {
    private Inventory() {}

    /** A baseline file. A local one is from a first check, and git ignores it. */
    public record Item(
            String scenario,
            String machine,
            LocalDate date,
            long ageInDays,
            Optional<String> commit,
            boolean local,
            Ownership ownership,
            String file) {}

    /** Oldest first. The other paths are relative to each module, and no {@code classes} means the usual folders. */
    public static List<Item> under(Path root, Path baselines, List<Path> classes, LocalDate today) {
        FileTree.requireExisting(root);
        List<Path> modules = baselines.isAbsolute()
                ? List.of(root)
                : FileTree.under(List.of(root), folder -> Files.isDirectory(folder.resolve(baselines)));
        List<Item> items = new ArrayList<>();
        for (Path module : modules) {
            Baselines store = new Baselines(module.resolve(baselines));
            CompiledTests tests = new CompiledTests(
                    classes.isEmpty()
                            ? usualFolders(module)
                            : classes.stream().map(module::resolve).toList());
            for (Baselines.Found<StoredBaseline> found : store.all()) {
                StoredBaseline baseline = found.baseline();
                items.add(new Item(
                        baseline.scenario(),
                        baseline instanceof Baseline timed
                                ? timed.machine().name()
                                : "any, " + Disk.name(found.file(), 1),
                        baseline.date(),
                        ChronoUnit.DAYS.between(baseline.date(), today),
                        baseline.commit(),
                        found.local(),
                        tests.ownershipOf(baseline.scenario()),
                        found.file().normalize().toString()));
            }
        }
        items.sort(Comparator.comparing(Item::date).thenComparing(Item::scenario));
        return items;
    }

    /** Gradle has a folder for each language and source set. Main classes alone do not show that tests were compiled. */
    private static List<Path> usualFolders(Path module) {
        Path gradle = module.resolve("build/classes");
        List<Path> folders = new ArrayList<>(List.of(module.resolve("target/test-classes")));
        if (Files.isDirectory(gradle)) {
            folders.addAll(FileTree.under(
                    List.of(gradle),
                    folder ->
                            folder.resolve("../..").normalize().endsWith("build/classes") && !folder.endsWith("main")));
        }
        return folders;
    }
}
