package io.perfscenario.internal.build.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.perfscenario.internal.Digest;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.os.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Files in Git LFS. A checkout gets a file's content where the user's work tree has content, and keeps the pointer
 * where that has only the pointer, so that both sides are alike and nothing is downloaded in vain.
 */
public final class LargeFiles {
    private static final int MAX_POINTER_BYTES = 1024;
    private static final Pattern POINTER = Pattern.compile("(?s)version \\S+\\s.*\\boid sha256:(\\p{XDigit}{64})\\s.*");

    private LargeFiles() {}

    /** The files of which the work tree has only the pointer. */
    public static List<String> pointers(Git git) {
        return tracked(git).stream()
                .filter(name -> pointedTo(git.folder().resolve(Git.path(name))).isPresent())
                .toList();
    }

    static Git leavingPointers(Git git) {
        return git.configured(
                "filter.lfs.process=", "filter.lfs.smudge=", "filter.lfs.clean=", "filter.lfs.required=false");
    }

    static void fillIn(Git source, Git writer, String commit) {
        List<String> files = tracked(writer);
        if (files.isEmpty()) {
            return;
        }
        List<String> pointers = pointers(source);
        boolean hasContent = tracked(source).size() > pointers.size();
        for (String name : files) {
            Path file = writer.folder().resolve(Git.path(name));
            Path todays = source.folder().resolve(Git.path(name));
            Optional<String> object = pointedTo(file);
            if (object.isEmpty() || pointedTo(todays).isPresent()) {
                continue;
            }
            boolean exists = Files.isRegularFile(todays);
            if (exists && Digest.of(todays).equals(object.get())) {
                Disk.get(() -> Files.copy(todays, file, REPLACE_EXISTING));
            } else if (exists || hasContent) {
                require(writer, name, commit);
            } else if (pointers.isEmpty()) {
                // The last such file was removed, so nothing tells whether this clone wants their content.
                smudge(writer, name);
            }
        }
    }

    private static void require(Git writer, String name, String commit) {
        Command.Output output = smudge(writer, name);
        if (!output.succeeded()) {
            throw new PerfException("The base needs its own version of " + name + ", which Git LFS cannot get:\n"
                    + output.tail() + "\nInstall Git LFS if it is missing, and run: git lfs fetch origin " + commit);
        }
    }

    /** Leaves the pointer if it fails. */
    private static Command.Output smudge(Git writer, String name) {
        Disk.get(() -> Files.deleteIfExists(writer.folder().resolve(Git.path(name))));
        Command.Output output = writer.with("GIT_LFS_SKIP_SMUDGE", 0)
                .configured(
                        "filter.lfs.process=git-lfs filter-process",
                        "filter.lfs.required=true",
                        "lfs.skipdownloaderrors=false",
                        "lfs.fetchinclude=",
                        "lfs.fetchexclude=")
                .attempt("checkout-index", "--index", "--", name);
        if (!output.succeeded()) {
            leavingPointers(writer).run("checkout-index", "--index", "--force", "--", name);
        }
        return output;
    }

    private static List<String> tracked(Git git) {
        return git.withPathspecMagic().names("ls-files", "-z", "--", ":(attr:filter=lfs)");
    }

    /** The SHA-256 of the content, if the file is a pointer. */
    private static Optional<String> pointedTo(Path file) {
        if (!Files.isRegularFile(file) || file.toFile().length() > MAX_POINTER_BYTES) {
            return Optional.empty();
        }
        Matcher pointer = POINTER.matcher(Disk.get(() -> Files.readString(file, ISO_8859_1)));
        return pointer.matches() ? Optional.of(pointer.group(1)) : Optional.empty();
    }
}
