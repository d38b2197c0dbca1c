package io.perfscenario.internal.reach;

import io.perfscenario.internal.build.Disk;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A dependency, as its jar's name gives it. */
record Library(String name, String version) {
    private static final Pattern VERSIONED_JAR = Pattern.compile("(.+?)-(\\d.*)\\.jar");

    /** Empty for a folder, a jar without a version, or one that the project has built. */
    static Optional<Library> at(Path entry) {
        boolean isBuiltHere = Disk.name(entry, 1).equals("target")
                || (Disk.name(entry, 1).equals("libs") && Disk.name(entry, 2).equals("build"));
        Matcher jar = VERSIONED_JAR.matcher(Disk.name(entry, 0));
        return !isBuiltHere && jar.matches() ? Optional.of(new Library(jar.group(1), jar.group(2))) : Optional.empty();
    }

    /** Such as "spring-core 7.0.5 to 7.0.6"; empty unless the entries are two different libraries or versions. */
    static Optional<String> change(Path before, Path now) {
        return at(before)
                .flatMap(old -> at(now).filter(newer -> !newer.equals(old))
                        .map(newer -> old + " to " + (newer.name.equals(old.name) ? newer.version : newer)));
    }

    @Override
    public String toString() {
        return name + " " + version;
    }
}
