package io.perfscenario.internal.result;

import java.util.List;
import java.util.Optional;

/**
 * Something that a scenario meets, and that differs or may differ between the two builds.
 *
 * @param name of the method, class, resource or file; for a process or native code, of the method that asked for it
 * @param file the source file, if the class names one
 * @param line of a method, the first that the change touched
 * @param library the change of a dependency that it belongs to, such as {@code spring-core 7.0.5 to 7.0.6}
 * @param keys of a properties file, those that differ
 */
public record Difference(
        Kind kind,
        String name,
        Optional<String> file,
        Optional<Integer> line,
        Optional<String> library,
        Optional<List<String>> keys) {
    public Difference(Kind kind, String name, Optional<String> file, Optional<Integer> line) {
        this(kind, name, file, line, Optional.empty(), Optional.empty());
    }

    public Difference(Kind kind, String name) {
        this(kind, name, Optional.empty(), Optional.empty());
    }

    public Difference in(Optional<String> changedLibrary) {
        return new Difference(kind, name, file, line, changedLibrary, keys);
    }

    public Difference withKeys(Optional<List<String>> changedKeys) {
        return new Difference(kind, name, file, line, library, changedKeys);
    }

    /** The most telling first. */
    public enum Kind {
        METHOD,
        CLASS,
        /** Reflection on a class whose methods or nested classes are declared differently. */
        MEMBERS,
        RESOURCE,
        /** A folder of the class path that was listed or looked up. */
        FOLDER,
        /** The version that a jar's manifest gives a package. */
        PACKAGE,
        /** A file or folder of the work tree. */
        FILE,
        /** A class or method that the change adds, and that scanning or reflection saw. */
        ADDED,
        CHILD_PROCESS,
        NATIVE_CODE,
        CLASS_LOADER,
        /** A variant, which has the name, runs on a JDK that may see its class path differently. */
        OTHER_JDK,
        /** The builds could not be compared, or the fork not watched. The name is an exception's type. */
        UNWATCHED
    }
}
