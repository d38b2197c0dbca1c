package io.perfscenario.internal.result;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Machine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A module's folder of baselines and accepted slowdowns. Timed baselines have a sub-folder for each kind of machine, and
 * work baselines one for each feature version of Java.
 */
public record Baselines(Path folder) {
    private static final String LOCAL = "local";
    private static final String ACCEPTED = "accepted";
    private static final String WORK = "work";
    private static final Pattern PLAIN_FOLDER =
            Pattern.compile("(?!(local|accepted|work|con|prn|aux|nul|com\\d|lpt\\d)$)[a-z0-9][a-z0-9_-]{0,99}");

    /** A baseline, and the file that it came from. */
    public record Found<T extends StoredBaseline>(T baseline, Path file, boolean local) {
        public NoReference doesNotFit(List<String> differences) {
            // The folders tell a work baseline from the timed one of the same name.
            Path name = file.subpath(file.getNameCount() - (baseline instanceof Baseline ? 1 : 3), file.getNameCount());
            return new NoReference(
                    local ? NoReference.Reason.LOCAL_BASELINE_DOES_NOT_FIT : NoReference.Reason.BASELINE_DOES_NOT_FIT,
                    Folders.portable(name),
                    differences);
        }
    }

    /** The one of this kind that holds on this machine. One that was recorded on purpose wins over a first check's. */
    public <T extends Record & StoredBaseline> Optional<Found<T>> find(
            Class<T> kind, String scenario, Machine machine) {
        return Stream.of(file(kind, scenario, machine, false), file(kind, scenario, machine, true))
                .filter(Files::exists)
                .findFirst()
                .map(file -> new Found<>(read(file, scenario, kind), file, isLocal(file)));
    }

    /** Every baseline of both kinds, whether git ignores it or not. */
    public List<Found<StoredBaseline>> all() {
        List<Found<StoredBaseline>> all = new ArrayList<>();
        for (Path root : List.of(folder, folder.resolve(LOCAL))) {
            filesIn(root).forEach(file -> all.add(new Found<>(Json.read(file, Baseline.class), file, isLocal(file))));
            filesIn(root.resolve(WORK))
                    .forEach(file -> all.add(new Found<>(Json.read(file, WorkBaseline.class), file, isLocal(file))));
        }
        return all;
    }

    /** The machines that have a readable baseline of the scenario. A damaged one is an error only on its own machine. */
    public List<Machine> machinesOf(String scenario) {
        return Stream.concat(filesIn(folder, scenario), filesIn(folder.resolve(LOCAL), scenario))
                .flatMap(file -> Json.tryRead(file, Baseline.class).stream())
                .filter(baseline -> baseline.scenario().equals(scenario))
                .map(Baseline::machine)
                .toList();
    }

    /** The scenario's recorded baselines, of all machines, and its work baselines. */
    public List<Path> recordedFiles(String scenario) {
        return Stream.concat(filesIn(folder, scenario), filesIn(folder.resolve(WORK), scenario))
                .toList();
    }

    /** What one of those files holds, if it can be read. */
    public static Optional<Record> content(Path file) {
        return Json.tryRead(file, Baseline.class)
                .<Record>map(baseline -> baseline)
                .or(() -> Json.tryRead(file, WorkBaseline.class));
    }

    private boolean isLocal(Path file) {
        return file.startsWith(folder.resolve(LOCAL));
    }

    /** Writes a baseline or an acceptance to one of this folder's files. */
    public Path write(Path file, Record content) {
        Path ignore = folder.resolve(LOCAL).resolve(".gitignore");
        if (isLocal(file) && !Files.exists(ignore)) {
            AtomicFiles.write(ignore, "*\n");
        }
        return Json.write(file, content);
    }

    public Optional<Acceptance> acceptance(String scenario) {
        Path file = acceptanceFile(scenario);
        return Files.exists(file) ? Optional.of(Json.read(file, Acceptance.class)) : Optional.empty();
    }

    private static <T extends Record & StoredBaseline> T read(Path file, String scenario, Class<T> kind) {
        T baseline;
        try {
            baseline = Json.read(file, kind);
        } catch (PerfException e) {
            throw new PerfException(
                    e.getMessage() + " The file was left as it is: restore it, or delete it and record again.", e);
        }
        if (!baseline.scenario().equals(scenario)) {
            throw new PerfException("Cannot use " + file + ": it is the baseline of " + baseline.scenario()
                    + ". Delete it and record again.");
        }
        return baseline;
    }

    public Path acceptanceFile(String scenario) {
        return folder.resolve(ACCEPTED).resolve(fileName(scenario));
    }

    /** Git ignores a local one. */
    public Path file(Class<? extends StoredBaseline> kind, String scenario, Machine machine, boolean local) {
        String name = PLAIN_FOLDER.matcher(machine.name()).matches() ? machine.name() : FileNames.of(machine.name());
        return (local ? folder.resolve(LOCAL) : folder)
                .resolve(kind == Baseline.class ? name : WORK + "/java-" + machine.java())
                .resolve(fileName(scenario));
    }

    private static Stream<Path> filesIn(Path parent) {
        return subFolders(parent)
                .flatMap(subFolder -> Folders.children(subFolder).stream())
                .filter(file -> file.toString().endsWith(".json") && Files.isRegularFile(file));
    }

    private static Stream<Path> filesIn(Path parent, String scenario) {
        return subFolders(parent)
                .map(subFolder -> subFolder.resolve(fileName(scenario)))
                .filter(Files::exists);
    }

    private static Stream<Path> subFolders(Path parent) {
        return Folders.children(parent).stream().filter(subFolder -> !subFolder.endsWith(ACCEPTED));
    }

    private static String fileName(String scenario) {
        return FileNames.of(scenario) + ".json";
    }
}
