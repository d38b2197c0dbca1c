package io.perfscenario.cli.results;

import io.perfscenario.cli.files.FileTree;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.result.CheckFolder;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.FileNames;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What one build left in one module's {@code perf.output}.
 *
 * @param index empty if only the result files were kept
 */
public record ResultFolder(
        Path folder, Optional<ModuleIndex> index, List<Result> results, Optional<Coverage> coverage) {

    /** Every output folder at or beneath the roots. */
    public static List<ResultFolder> under(List<Path> roots) {
        for (Path root : roots) {
            if (FileTree.under(List.of(root), ResultFolder::isOutput).isEmpty()) {
                throw new PerfException("There are no results in " + root
                        + ". Name a folder that perf.output named, such as target/perf, or one above it.");
            }
        }
        return FileTree.under(roots, ResultFolder::isOutput).stream()
                .map(ResultFolder::read)
                .toList();
    }

    private static boolean isOutput(Path folder) {
        return Files.isDirectory(folder)
                && (Files.exists(folder.resolve(ModuleIndex.FILE))
                        || !resultFiles(folder).isEmpty());
    }

    private static List<Path> resultFiles(Path folder) {
        return Folders.children(folder.resolve("results")).stream()
                .filter(FileNames::isOfJson)
                .toList();
    }

    private static ResultFolder read(Path folder) {
        Path indexFile = folder.resolve(ModuleIndex.FILE);
        Optional<ModuleIndex> index =
                Files.exists(indexFile) ? Optional.of(Json.read(indexFile, ModuleIndex.class)) : Optional.empty();
        List<Result> results = resultFiles(folder).stream()
                .map(file -> Json.read(file, Result.class))
                .toList();
        index.ifPresent(listed -> {
            if (!listed.finished() || CheckFolder.isUnfinished(folder)) {
                throw new PerfException("The build that wrote " + folder
                        + " did not finish, so scenarios may be missing. Run it again.");
            }
            Set<String> missing = new TreeSet<>(listed.results());
            results.forEach(result -> missing.remove(result.scenario()));
            if (!missing.isEmpty()) {
                throw new PerfException(folder + " lacks the result file of " + String.join(", ", missing)
                        + ". Copy the whole folder.");
            }
        });
        return new ResultFolder(folder, index, results, Json.tryRead(folder.resolve(Coverage.FILE), Coverage.class));
    }

    /** The module's path from the root of its build; empty text for the root, or if it is not known. */
    public String module() {
        return index.map(ModuleIndex::module).orElse("");
    }

    public List<ModuleIndex.Failure> errors() {
        return index.map(ModuleIndex::errors).orElse(List.of());
    }

    Optional<Shard> shard() {
        return index.map(ModuleIndex::shard)
                .orElseGet(() -> results.get(0).shard())
                .map(text -> Shard.parse(text)
                        .orElseThrow(() ->
                                new PerfException(folder + " names the shard \"" + text + "\", which is not i/n.")));
    }
}
