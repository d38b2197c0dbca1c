package io.perfscenario.internal.build.git;

import io.perfscenario.internal.PerfException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Names commits for baselines and results. */
public final class Commits {
    private static final int ABBREVIATED_LENGTH = 7;
    private static final Map<Path, Optional<String>> HEADS = new ConcurrentHashMap<>();

    private Commits() {}

    /** HEAD as this JVM first saw it, abbreviated; empty without git, a repository or a commit. Never throws. */
    public static Optional<String> head(Path folder) {
        return HEADS.computeIfAbsent(folder.toAbsolutePath(), Commits::read);
    }

    public static String abbreviate(String commit) {
        return commit.substring(0, ABBREVIATED_LENGTH);
    }

    private static Optional<String> read(Path folder) {
        try {
            return new Git(folder, Duration.ofSeconds(30)).commit("HEAD").map(Commits::abbreviate);
        } catch (PerfException e) {
            return Optional.empty();
        }
    }
}
