package io.perfscenario.internal.protocol;

import org.jspecify.annotations.Nullable;

/** An event in a fork after which the two builds might no longer do the same. */
public record TripWire(Trigger trigger, String key) {
    /** Class names in keys are internal ones, and paths are absolute. */
    public enum Trigger {
        /** A method starts. The key is its class, a dot, its name and its descriptor. */
        RUN,
        /** A class is loaded, or sought. */
        LOAD,
        /** Reflection lists or seeks a class's methods, constructors or nested classes. */
        REFLECT,
        /** A package is asked for its version. */
        PACKAGE,
        /** A name on the class path is sought or read. */
        RESOURCE,
        /** All copies of a name on the class path are sought. */
        COPIES,
        /** A class file is read, by anything that might look at its code. */
        CLASS_FILE,
        /** A folder on the class path is sought or listed. The root is empty text. */
        FOLDER,
        /** A jar is opened as plain bytes. */
        JAR,
        /** A file, or anything in a folder, is sought or read. */
        FILE,
        /** A folder outside the class path is listed. */
        LISTING
    }

    public static TripWire onMethod(String owner, String name, String descriptor) {
        // No + in what the transformer runs: linking it would load classes in the middle of loading one.
        return new TripWire(Trigger.RUN, owner.concat(".").concat(name).concat(descriptor));
    }

    // A record's own are linked on first use too, which a hook inside the JDK must not set off.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TripWire wire && trigger == wire.trigger && key.equals(wire.key);
    }

    @Override
    public int hashCode() {
        return 31 * key.hashCode() + trigger.hashCode();
    }
}
