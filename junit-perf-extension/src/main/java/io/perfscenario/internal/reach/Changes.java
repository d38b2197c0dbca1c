package io.perfscenario.internal.reach;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.result.Difference;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** All that differs between this build and a reference, as the wires that a scenario would trip on meeting it. */
public final class Changes {
    /** These differ whenever one side has a module as a jar and the other as a folder. */
    private static final Pattern PACKAGING = Pattern.compile("META-INF/(MANIFEST\\.MF|maven/.*)");

    private final Map<TripWire, Difference> wires;
    private final List<Path> classPath;
    private final boolean replacesClasses;

    Changes(Map<TripWire, Difference> wires, List<Path> classPath, boolean replacesClasses) {
        this.wires = wires;
        this.classPath = classPath;
        this.replacesClasses = replacesClasses;
    }

    /** Compares by content, as a JVM of this one's version would see the entries. */
    public static Changes between(List<Path> now, List<Path> reference) {
        return Io.get(() -> ClassPathComparison.compare(now, reference));
    }

    /** With what differs between the work tree and the reference's own folder for it. Both are real paths. */
    public Changes withFiles(Path root, Path ofReference) {
        // The class path has its own wires, and each fork its own temporary files.
        Set<Path> skipped = new HashSet<>(classPath);
        skipped.add(Io.get(new File(System.getProperty("java.io.tmpdir"))::getCanonicalFile)
                .toPath());
        Map<TripWire, Difference> all = new HashMap<>(wires);
        Function<Path, Difference> named = path -> new Difference(
                Difference.Kind.FILE,
                path.equals(root) ? "./" : root.relativize(path).toString().replace(File.separatorChar, '/'));
        for (Path file : Io.get(new FolderComparison(root, ofReference, skipped)::differences)) {
            all.put(new TripWire(TripWire.Trigger.FILE, file.toString()), named.apply(file));
            for (Path folder = file.getParent();
                    folder != null && folder.startsWith(root);
                    folder = folder.getParent()) {
                all.put(new TripWire(TripWire.Trigger.LISTING, folder.toString()), named.apply(folder));
            }
        }
        return new Changes(all, classPath, replacesClasses);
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
                        wires.keySet(), classPath.stream().map(Path::toString).collect(Collectors.toSet())));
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
