package io.perfscenario.internal.fork.reach;

import io.perfscenario.internal.os.TempFolders;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.result.Difference;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a fork reads a file that today's build or today's tests made before its scenario started, and that the
 * base would not have. Like the {@link Watcher}, it uses no lambda, stream or string concatenation.
 */
final class MadeFiles {
    private static final Pattern IN_BUILD_FOLDER = Pattern.compile("(?:^|/)(?:target|build)/");

    private final WireFiles.Trees trees;
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private volatile long scenarioStarted = System.currentTimeMillis();

    MadeFiles(WireFiles.Trees trees) {
        this.trees = trees;
    }

    /** The test's JVM has run more set-up since the last one. */
    void nextScenario() {
        scenarioStarted = System.currentTimeMillis();
    }

    /** Null unless the file is such a one. It has a real path, and is outside the class path. */
    @Nullable
    Difference onOpening(File file) {
        String top = trees.top().concat(File.separator);
        if (!file.getPath().startsWith(top)
                || file.getPath().contains(TempFolders.PREFIX)
                || !seen.add(file.getPath())) {
            return null;
        }
        String name = file.getPath().substring(top.length()).replace(File.separatorChar, '/');
        long modified = file.lastModified();
        boolean isMade = modified >= trees.testsStarted()
                || IN_BUILD_FOLDER.matcher(name).find();
        if (!isMade || modified >= scenarioStarted || isSame(file, new File(trees.checkout(), name))) {
            return null;
        }
        if (new Callers().onlyWrites()) {
            seen.remove(file.getPath());
            return null;
        }
        return new Difference(Difference.Kind.FILE, name);
    }

    private static boolean isSame(File one, File other) {
        try {
            return one.isFile() ? Files.mismatch(one.toPath(), other.toPath()) < 0 : !other.isFile();
        } catch (IOException absentInTheBase) {
            return false;
        }
    }
}
