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
import java.util.function.Predicate;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets the wires for all that a class loader would answer differently on the two sides. */
final class ClassPathComparison {
    /** What a jar has beyond the folder that it was made from. */
    static final Pattern PACKAGING = Pattern.compile("META-INF/(MANIFEST\\.MF|maven/.*)");

    /** Build tools write the commit, the time or a serial number into these. */
    static final Pattern STAMPED = Pattern.compile("git\\.properties|META-INF/(build-info\\.properties|sbom/.*)");

    private final ClassPath classes;
    private final List<ClassPathEntry> now;
    private final List<ClassPathEntry> reference;

    /** The entries that one side lacks, or searches at another place. Only a name that they hold can differ. */
    private final Set<ClassPathEntry> unstable = new LinkedHashSet<>();

    /** For an entry of either side, the one in which the other side finds the same names. */
    private final Map<ClassPathEntry, ClassPathEntry> counterparts = new HashMap<>();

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

    static Changes compare(List<Path> now, List<Path> reference, Predicate<String> isIgnored) throws IOException {
        try (ClassPath ofNow = new ClassPath(now);
                ClassPath ofReference = new ClassPath(reference)) {
            return new ClassPathComparison(ofNow, ofReference).changes(isIgnored);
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

    private Changes changes(Predicate<String> isIgnored) {
        Set<String> candidates = new HashSet<>();
        for (ClassPathEntry entry : unstable) {
            List<String> names = entry.names(FOLLOW_LINKS).stream()
                    .filter(isIgnored.negate())
                    .toList();
            candidates.addAll(names);
            if (now.contains(entry) && reference.contains(entry)) {
                // A scan finds these in another order.
                names.forEach(name -> changesItsFolders(name, Difference.Kind.FOLDER, Optional.empty()));
            }
        }
        Map<String, Set<ClassPathEntry>> holders = holders(candidates);
        holders.forEach((name, entries) -> pair(name, among(now, entries), among(reference, entries)));
        holders.forEach((name, entries) -> {
            entries.removeIf(entry -> isOnlyPackaging(name, entry));
            if (!entries.isEmpty()) {
                compare(name, among(now, entries), among(reference, entries));
            }
        });
        for (ClassPathEntry entry : unstable) {
            if (entry.isJar() && !wires.isEmpty()) {
                wires.put(
                        new TripWire(TripWire.Trigger.JAR, entry.path().toString()),
                        new Difference(
                                        Difference.Kind.RESOURCE,
                                        String.valueOf(entry.path().getFileName()))
                                .in(libraryOf(entry)));
            }
        }
        return new Changes(wires, paths(now), replacesClasses, Optional.empty(), MainCode.NONE);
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

    private static List<ClassPathEntry> among(List<ClassPathEntry> side, Set<ClassPathEntry> entries) {
        return side.stream().filter(entries::contains).toList();
    }

    private void pair(String name, List<ClassPathEntry> here, List<ClassPathEntry> there) {
        boolean isInManyJars = name.startsWith("META-INF/") || name.equals(MODULE);
        if (!isInManyJars && !here.isEmpty() && !there.isEmpty() && !here.get(0).equals(there.get(0))) {
            counterparts.putIfAbsent(here.get(0), there.get(0));
            counterparts.putIfAbsent(there.get(0), here.get(0));
        }
    }

    /** True if the entry has the name only because it is a jar, where the other side has a folder. */
    private boolean isOnlyPackaging(String name, ClassPathEntry entry) {
        ClassPathEntry other = counterparts.getOrDefault(entry, entry);
        return entry.isJar()
                && !other.isJar()
                && PACKAGING.matcher(name).matches()
                && other.read(name).isEmpty();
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
        boolean isAdded = there.isEmpty() && isAddedClass(name, here.get(0));
        Optional<String> library = Stream.concat(here.stream(), there.stream())
                .flatMap(entry -> libraryOf(entry).stream())
                .findFirst();
        Difference resource = new Difference(Difference.Kind.RESOURCE, name).in(library);
        if (restDiffers) {
            changesItsFolders(name, isAdded ? Difference.Kind.ADDED : Difference.Kind.FOLDER, library);
            wires.put(new TripWire(TripWire.Trigger.COPIES, name), resource);
        }
        if ((firstDiffers || restDiffers) && name.equals(MODULE)) {
            // Forks get a module's providers as service files.
            unstable.stream()
                    .flatMap(entry -> entry.services().stream())
                    .map(provided -> "META-INF/services/" + provided.service())
                    .forEach(file -> wires.put(
                            new TripWire(TripWire.Trigger.RESOURCE, file),
                            new Difference(Difference.Kind.RESOURCE, file)));
        }
        if (firstDiffers && name.endsWith(CLASS) && !name.equals(MODULE)) {
            Map<TripWire, Difference> found = new HashMap<>();
            ClassComparison type =
                    new ClassComparison(name.substring(0, name.length() - CLASS.length()), found, this::classFile);
            if (onBoth || isAdded) {
                type.compare(
                        here.get(0).read(name).orElseThrow(),
                        isAdded ? Optional.empty() : there.get(0).read(name));
            } else {
                type.differsWholly(Optional.empty());
            }
            found.forEach((wire, difference) -> wires.put(wire, difference.in(library)));
        } else if (firstDiffers) {
            wires.put(
                    new TripWire(TripWire.Trigger.RESOURCE, name),
                    resource.withKeys(PropertyKeys.changed(name, () -> first(name, here), () -> first(name, there))));
        }
    }

    private static Optional<byte[]> first(String name, List<ClassPathEntry> entries) {
        return entries.stream().findFirst().flatMap(entry -> entry.read(name));
    }

    /** How a dependency has changed, if the entry is one that only one side has or that hides the other's. */
    private Optional<String> libraryOf(ClassPathEntry entry) {
        ClassPathEntry other = counterparts.get(entry);
        if (other == null) {
            return now.contains(entry) == reference.contains(entry)
                    ? Optional.empty()
                    : Library.at(entry.path())
                            .map(library -> library + (now.contains(entry) ? ", added" : ", removed"));
        }
        return now.contains(entry)
                ? Library.change(other.path(), entry.path())
                : Library.change(entry.path(), other.path());
    }

    /**
     * Of a name that the reference lacks. Frameworks change their ways on finding a new library, and a package-info or
     * module-info declares something of code that was there before.
     */
    private boolean isAddedClass(String name, ClassPathEntry entry) {
        boolean isNewLibrary = entry.isJar() && !counterparts.containsKey(entry);
        return name.endsWith(CLASS) && !name.endsWith("-info" + CLASS) && !isNewLibrary;
    }

    private static boolean isSame(String name, ClassPathEntry one, ClassPathEntry other) {
        return one.equals(other)
                || STAMPED.matcher(name).matches()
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
        if (here.isJar() == there.isJar()
                && packagesSeen.add(List.of(folder, here, there))
                && !version(here.manifest(), folder).equals(version(there.manifest(), folder))) {
            String name = folder.replace('/', '.');
            wires.put(
                    new TripWire(TripWire.Trigger.PACKAGE, name),
                    new Difference(Difference.Kind.PACKAGE, name).in(libraryOf(here)));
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

    private void changesItsFolders(String name, Difference.Kind kind, Optional<String> library) {
        String folder = name;
        do {
            folder = folderOf(folder);
            wires.merge(
                    new TripWire(TripWire.Trigger.FOLDER, folder),
                    new Difference(kind, folder + "/").in(library),
                    (earlier, later) -> later.kind() == Difference.Kind.ADDED ? earlier : later);
        } while (!folder.isEmpty());
    }

    private static String folderOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }
}
