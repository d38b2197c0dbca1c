package io.perfscenario.internal.reach;

import static io.perfscenario.internal.os.ClassPathEntry.CLASS;
import static io.perfscenario.internal.os.ClassPathEntry.MODULE;
import static java.nio.file.FileVisitOption.FOLLOW_LINKS;

import io.perfscenario.internal.os.ClassPath;
import io.perfscenario.internal.os.ClassPathEntry;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.result.Difference;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.Manifest;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets the wires for all that a class loader would answer differently on the two sides. */
final class ClassPathComparison {
    private final ClassPath classes;
    private final List<ClassPathEntry> now;
    private final List<ClassPathEntry> reference;

    /** The entries that one side lacks, or searches at another place. Only a name that they hold can differ. */
    private final Set<ClassPathEntry> unstable = new LinkedHashSet<>();

    private final Map<TripWire, Difference> wires = new HashMap<>();
    private final Set<List<Object>> packagesSeen = new HashSet<>();
    private boolean replacesClasses;

    private ClassPathComparison(ClassPath ofNow, ClassPath ofReference) {
        classes = ofNow;
        now = ofNow.entries();
        Set<Path> inReference = Set.copyOf(paths(ofReference.entries()));
        // Both sides have one object for an entry that they share, and for a jar and its copy.
        reference = ofReference.entries().stream()
                .map(entry -> now.stream()
                        .filter(own ->
                                inReference.contains(own.path()) ? own.path().equals(entry.path()) : isCopy(own, entry))
                        .findFirst()
                        .orElse(entry))
                .distinct()
                .toList();
        unstable.addAll(now);
        unstable.addAll(reference);
        longestCommonOrder().forEach(unstable::remove);
    }

    static Changes compare(List<Path> now, List<Path> reference) throws IOException {
        try (ClassPath ofNow = new ClassPath(now);
                ClassPath ofReference = new ClassPath(reference)) {
            return new ClassPathComparison(ofNow, ofReference).changes();
        }
    }

    private static List<Path> paths(List<ClassPathEntry> entries) {
        return entries.stream().map(ClassPathEntry::path).toList();
    }

    private static boolean isCopy(ClassPathEntry one, ClassPathEntry other) {
        return one.isJar()
                && other.isJar()
                && one.path().endsWith(other.path().getFileName())
                && Io.get(() -> Files.mismatch(one.path(), other.path())) < 0;
    }

    /** The most entries that both sides search in the same order. */
    private List<ClassPathEntry> longestCommonOrder() {
        // The longest order that ends at each place of the reference.
        NavigableMap<Integer, List<ClassPathEntry>> endingAt = new TreeMap<>(Map.of(-1, List.of()));
        Comparator<List<ClassPathEntry>> byLength = Comparator.comparingInt(List::size);
        for (ClassPathEntry entry : now) {
            int place = reference.indexOf(entry);
            if (place >= 0) {
                List<ClassPathEntry> order =
                        new ArrayList<>(Collections.max(endingAt.headMap(place).values(), byLength));
                order.add(entry);
                endingAt.put(place, order);
            }
        }
        return Collections.max(endingAt.values(), byLength);
    }

    private Changes changes() {
        Set<String> candidates = new HashSet<>();
        for (ClassPathEntry entry : unstable) {
            List<String> names = entry.names(FOLLOW_LINKS);
            candidates.addAll(names);
            if (now.contains(entry) && reference.contains(entry)) {
                // A scan finds these in another order.
                names.forEach(this::changesItsFolders);
            }
        }
        Map<String, Set<ClassPathEntry>> holders = holders(candidates);
        holders.forEach((name, entries) -> compare(
                name,
                now.stream().filter(entries::contains).toList(),
                reference.stream().filter(entries::contains).toList()));
        for (ClassPathEntry entry : unstable) {
            if (entry.isJar() && !wires.isEmpty()) {
                wires.put(
                        new TripWire(TripWire.Trigger.JAR, entry.path().toString()),
                        new Difference(
                                Difference.Kind.RESOURCE,
                                String.valueOf(entry.path().getFileName())));
            }
        }
        return new Changes(wires, paths(now), replacesClasses, Optional.empty());
    }

    /** The entries of either side that hold each of the names. */
    private Map<String, Set<ClassPathEntry>> holders(Set<String> names) {
        Map<String, Set<ClassPathEntry>> holders = new TreeMap<>();
        if (!names.isEmpty()) {
            Stream.concat(now.stream(), reference.stream())
                    .distinct()
                    .forEach(entry -> entry.names(FOLLOW_LINKS).stream()
                            .filter(names::contains)
                            .forEach(name -> holders.computeIfAbsent(name, unseen -> new HashSet<>())
                                    .add(entry)));
        }
        return holders;
    }

    /** Compares one name, given the entries of each side that hold it, in the order of search. */
    private void compare(String name, List<ClassPathEntry> here, List<ClassPathEntry> there) {
        boolean onBoth = !here.isEmpty() && !there.isEmpty();
        if (onBoth && name.endsWith(CLASS) && !here.get(0).equals(there.get(0))) {
            replacesClasses = true;
            comparePackage(folderOf(name), here.get(0), there.get(0));
        }
        boolean firstDiffers = !onBoth || !isSame(name, here.get(0), there.get(0));
        boolean restDiffers = here.size() != there.size()
                || !IntStream.range(1, here.size()).allMatch(i -> isSame(name, here.get(i), there.get(i)));
        if (restDiffers) {
            changesItsFolders(name);
        }
        if (firstDiffers || restDiffers) {
            set(TripWire.Trigger.COPIES, name);
            if (name.equals(MODULE)) {
                // Forks get a module's providers as service files.
                unstable.stream()
                        .flatMap(entry -> entry.services().stream())
                        .forEach(provided -> set(TripWire.Trigger.RESOURCE, "META-INF/services/" + provided.service()));
            }
        }
        if (firstDiffers && name.endsWith(CLASS) && !name.equals(MODULE)) {
            ClassComparison type =
                    new ClassComparison(name.substring(0, name.length() - CLASS.length()), wires, this::classFile);
            if (onBoth) {
                type.compare(
                        here.get(0).read(name).orElseThrow(),
                        there.get(0).read(name).orElseThrow());
            } else {
                type.differsWholly(Optional.empty());
            }
        } else if (firstDiffers) {
            set(TripWire.Trigger.RESOURCE, name);
        }
    }

    private static boolean isSame(String name, ClassPathEntry one, ClassPathEntry other) {
        return one.equals(other)
                || Arrays.equals(one.read(name).orElseThrow(), other.read(name).orElseThrow());
    }

    /** A class of the JDK or of this build. */
    private Optional<byte[]> classFile(String name) {
        return Io.get(() -> {
            try (InputStream ofJdk = ClassLoader.getPlatformClassLoader().getResourceAsStream(name + CLASS)) {
                return ofJdk == null ? classes.classFile(name) : Optional.of(ofJdk.readAllBytes());
            }
        });
    }

    private void comparePackage(String folder, ClassPathEntry here, ClassPathEntry there) {
        if (packagesSeen.add(List.of(folder, here, there))
                && !version(here.manifest(), folder).equals(version(there.manifest(), folder))) {
            String name = folder.replace('/', '.');
            wires.put(new TripWire(TripWire.Trigger.PACKAGE, name), new Difference(Difference.Kind.PACKAGE, name));
        }
    }

    /** What {@link Package} would say of a package, given as a folder. */
    private static List<String> version(Manifest manifest, String folder) {
        return Stream.concat(
                        Stream.of(manifest.getMainAttributes()),
                        Stream.ofNullable(manifest.getAttributes(folder + "/")))
                .flatMap(section -> section.entrySet().stream())
                .map(Object::toString)
                .filter(line -> line.matches("(?i)(Implementation|Specification)-.*"))
                .sorted()
                .toList();
    }

    private void changesItsFolders(String name) {
        String folder = name;
        do {
            folder = folderOf(folder);
            wires.put(
                    new TripWire(TripWire.Trigger.FOLDER, folder),
                    new Difference(Difference.Kind.FOLDER, folder + "/"));
        } while (!folder.isEmpty());
    }

    private void set(TripWire.Trigger trigger, String resource) {
        wires.put(new TripWire(trigger, resource), new Difference(Difference.Kind.RESOURCE, resource));
    }

    private static String folderOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }
}
