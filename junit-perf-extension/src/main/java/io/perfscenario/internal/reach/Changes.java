package io.perfscenario.internal.reach;

import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.result.Difference;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** All that differs between this build and a reference, as the wires that a scenario would trip on meeting it. */
public final class Changes {
    /** These differ whenever one side has a module as a jar and the other as a folder. */
    private static final Pattern PACKAGING = Pattern.compile("META-INF/(MANIFEST\\.MF|maven/.*)");

    private final Map<TripWire, Difference> wires;
    private final List<Path> classPath;
    private final boolean replacesClasses;
    private final Optional<WireFiles.Trees> trees;

    Changes(
            Map<TripWire, Difference> wires,
            List<Path> classPath,
            boolean replacesClasses,
            Optional<WireFiles.Trees> trees) {
        this.trees = trees;
        this.wires = wires;
        this.classPath = classPath;
        this.replacesClasses = replacesClasses;
    }

    /** Compares by content, as a JVM of this one's version would see the entries. */
    public static Changes between(List<Path> now, List<Path> reference) {
        return Io.get(() -> ClassPathComparison.compare(now, reference));
    }

    /** With the files that differ from the base's, and the test resources that the change edits. */
    public Changes with(WorkTree tree) {
        Map<TripWire, Difference> all = new HashMap<>(wires);
        for (Path file : tree.changed()) {
            for (Path path = file; path != null; path = path.getParent()) {
                Difference difference = new Difference(Difference.Kind.FILE, WorkTree.nameOf(path));
                Path here = tree.top().resolve(path);
                if (path.equals(file)
                        || !Files.exists(here)
                        || !Files.exists(tree.checkout().resolve(path))) {
                    all.put(new TripWire(TripWire.Trigger.FILE, here.toString()), difference);
                }
                all.put(new TripWire(TripWire.Trigger.LISTING, String.valueOf(here.getParent())), difference);
            }
        }
        for (Path resource : tree.testResources().keySet()) {
            String name = WorkTree.nameOf(resource);
            // JUnit reads its own in every fork.
            if (!name.equals("junit-platform.properties")) {
                all.put(new TripWire(TripWire.Trigger.RESOURCE, name), new Difference(Difference.Kind.RESOURCE, name));
            }
        }
        WireFiles.Trees both = new WireFiles.Trees(
                tree.top().toString(),
                tree.checkout().toString(),
                ManagementFactory.getRuntimeMXBean().getStartTime());
        return new Changes(all, classPath, replacesClasses, Optional.of(both));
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
        WireFiles.write(
                folder,
                new WireFiles.Watched(
                        wires.keySet(), classPath.stream().map(Path::toString).collect(Collectors.toSet()), trees));
    }

    /** True if those JVMs have met anything so far. */
    public boolean isMet(Path folder) {
        return WireFiles.hasTrips(folder);
    }

    /** What those JVMs have met so far: by kind, and then in the order of meeting. */
    public List<Difference> met(Path folder) {
        return Io.get(() -> WireFiles.readTrips(folder, wire -> Objects.requireNonNull(wires.get(wire)))).stream()
                .distinct()
                .sorted(Comparator.comparing(Difference::kind))
                .toList();
    }
}
