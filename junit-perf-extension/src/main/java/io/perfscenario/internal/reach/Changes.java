package io.perfscenario.internal.reach;

import static io.perfscenario.internal.reach.ClassPathComparison.PACKAGING;
import static io.perfscenario.internal.reach.ClassPathComparison.STAMPED;

import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.os.ClassPathEntry;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.result.Difference;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that differs between this build and a reference, as the wires that a scenario would trip on meeting it. */
public final class Changes {
    private final Map<TripWire, Difference> wires;
    private final List<Path> classPath;
    private final boolean replacesClasses;
    private final Optional<WireFiles.Trees> trees;
    private final MainCode mainCode;

    Changes(
            Map<TripWire, Difference> wires,
            List<Path> classPath,
            boolean replacesClasses,
            Optional<WireFiles.Trees> trees,
            MainCode mainCode) {
        this.mainCode = mainCode;
        this.trees = trees;
        this.wires = wires;
        this.classPath = classPath;
        this.replacesClasses = replacesClasses;
    }

    /** Compares by content, as a JVM of this one's version would see the entries. */
    public static Changes between(List<Path> now, List<Path> reference) {
        return between(now, reference, List.of());
    }

    /** The same without the named resources. In a name, {@code *} stands for any text. No class is left out. */
    public static Changes between(List<Path> now, List<Path> reference, List<String> ignoredResources) {
        Pattern ignored = Pattern.compile(ignoredResources.stream()
                .map(name -> Pattern.quote(name.replaceFirst("^/", "")).replace("*", "\\E.*\\Q"))
                .collect(Collectors.joining("|")));
        return Io.get(() -> ClassPathComparison.compare(
                now,
                reference,
                name -> !name.endsWith(ClassPathEntry.CLASS)
                        && ignored.matcher(name).matches()));
    }

    /** With the files that differ from the base's, and the test resources that the change edits. */
    public Changes with(WorkTree tree) {
        Map<TripWire, Difference> all = new HashMap<>(wires);
        for (Path file : tree.changed()) {
            for (Path path = file; path != null; path = path.getParent()) {
                Path here = tree.top().resolve(path);
                Path there = tree.checkout().resolve(path);
                Difference difference = new Difference(Difference.Kind.FILE, Folders.portable(path))
                        .withKeys(PropertyKeys.changed(path.toString(), () -> content(here), () -> content(there)));
                if (path.equals(file) || !Files.exists(here) || !Files.exists(there)) {
                    all.put(new TripWire(TripWire.Trigger.FILE, here.toString()), difference);
                }
                all.put(new TripWire(TripWire.Trigger.LISTING, String.valueOf(here.getParent())), difference);
            }
        }
        // A tracked file is no build's stamp, whatever its name.
        Stream<Path> namedLikeStamps = tree.changed().stream()
                .flatMap(WorkTree::resourceNames)
                .filter(name -> STAMPED.matcher(Folders.portable(name)).matches());
        Stream.concat(tree.testResources().keySet().stream(), namedLikeStamps)
                .map(Folders::portable)
                // JUnit reads its own in every fork.
                .filter(name -> !name.equals("junit-platform.properties"))
                .forEach(name -> all.put(
                        new TripWire(TripWire.Trigger.RESOURCE, name), new Difference(Difference.Kind.RESOURCE, name)));
        WireFiles.Trees both = new WireFiles.Trees(
                tree.top().toString(),
                tree.checkout().toString(),
                ManagementFactory.getRuntimeMXBean().getStartTime());
        return new Changes(
                all, classPath, replacesClasses, Optional.of(both), MainCode.of(tree, classPath, wires.values()));
    }

    private static Optional<byte[]> content(Path file) {
        return Files.isRegularFile(file) ? Optional.of(Io.get(() -> Files.readAllBytes(file))) : Optional.empty();
    }

    public MainCode mainCode() {
        return mainCode;
    }

    /** Whether the reference takes any class of this build from somewhere else. */
    public boolean replacesClasses() {
        return replacesClasses;
    }

    /** Whether a class or resource differs, which a rare path might meet long after the set-up. */
    public boolean touchesClassPath() {
        return wires.keySet().stream().anyMatch(wire -> switch (wire.trigger()) {
            case RUN, LOAD, REFLECT -> true;
            case RESOURCE, COPIES -> !PACKAGING.matcher(wire.key()).matches();
            default -> false;
        });
    }

    /** Sets the wires for the JVMs whose watching agent has that folder. */
    public void writeTo(Path folder) throws IOException {
        Set<TripWire> additions = wires.entrySet().stream()
                .filter(wire -> wire.getValue().kind() == Difference.Kind.ADDED)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Set<String> entries = classPath.stream().map(Path::toString).collect(Collectors.toSet());
        WireFiles.write(folder, new WireFiles.Watched(wires.keySet(), additions, entries, mainCode.classes(), trees));
    }

    /** True if those JVMs have met anything so far, other than additions that they only saw. */
    public boolean isMet(Path folder) {
        return WireFiles.hasTrips(folder);
    }

    /** What those JVMs have met so far, in the order of meeting. */
    public List<Difference> met(Path folder) {
        return Io.get(() -> WireFiles.readTrips(folder, wire -> Objects.requireNonNull(wires.get(wire))));
    }
}
