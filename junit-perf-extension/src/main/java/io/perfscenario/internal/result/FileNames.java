package io.perfscenario.internal.result;

import io.perfscenario.internal.Digest;
import java.nio.file.Path;

/** Turns any name into one that is short, distinct and legal on Linux, macOS and Windows. */
public final class FileNames {
    private static final int READABLE_LENGTH = 60;
    private static final int HASH_LENGTH = 10;

    private FileNames() {}

    /** A readable part without the package, then a hash of the whole name, which keeps look-alikes apart. */
    public static String of(String name) {
        String readable = name.replaceFirst("^(?:[a-z_]\\w*+\\.)++(?=[\\w$]+#)", "")
                .replace('#', '.')
                .replaceAll("[^A-Za-z0-9_.]+", "-")
                .replaceAll("\\.{2,}", ".")
                .replaceFirst("^[.-]+", "")
                .replaceFirst("(?i)^(con|prn|aux|nul|com\\d|lpt\\d)\\.", "$1-");
        readable = readable.substring(0, Math.min(readable.length(), READABLE_LENGTH))
                .replaceFirst("[.-]+$", "");
        return (readable.isEmpty() ? "" : readable + "-") + Digest.of(name).substring(0, HASH_LENGTH);
    }

    /** True if the file's name is one that {@link #of} gives, followed by {@code .json}. */
    public static boolean isOfJson(Path file) {
        return String.valueOf(file.getFileName()).matches("(.*-)?[0-9a-f]{" + HASH_LENGTH + "}\\.json");
    }
}
