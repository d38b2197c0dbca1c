package io.perfscenario.cli.bisect;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.build.git.Git;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A commit by its full name, with the first line of its message. */
public record Commit(String id, String subject, boolean merge) {
    /** The good commit, then each one on the way to the bad, along first parents wherever those lead there. */
    public static List<Commit> between(Git git, String good, String bad) {
        String first = resolve(git, "--good", good);
        String last = resolve(git, "--bad", bad);
        Map<String, Logged> reachable = log(git, "--ancestry-path", first + ".." + last);
        if (reachable.isEmpty()) {
            throw new PerfException("--good " + good + " must be an ancestor of --bad " + bad
                    + ". Check their order, and that the clone is not shallow.");
        }
        reachable.putAll(log(git, "--max-count=1", first));
        Deque<Commit> path = new ArrayDeque<>();
        for (Logged at = reachable.get(last); at != null; ) {
            path.push(at.commit());
            at = at.parents().stream()
                    .map(reachable::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        return List.copyOf(path);
    }

    private record Logged(Commit commit, List<String> parents) {}

    private static Map<String, Logged> log(Git git, String option, String revisions) {
        Map<String, Logged> commits = new HashMap<>();
        for (String line : git.run("rev-list", "--format=%H|%P|%s", option, revisions, "--")
                .split("\n", -1)) {
            String[] parts = line.split("\\|", 3);
            if (parts.length == 3) {
                List<String> parents = List.of(parts[1].split(" ", -1));
                commits.put(parts[0], new Logged(new Commit(parts[0], parts[2], parents.size() > 1), parents));
            }
        }
        return commits;
    }

    private static String resolve(Git git, String option, String ref) {
        return git.commit(ref)
                .orElseThrow(() -> new PerfException(option + " " + ref + " names no commit in " + git.folder()
                        + ". Check the spelling, or fetch it."));
    }

    String abbreviated() {
        return Commits.abbreviate(id);
    }

    public String shown() {
        return abbreviated() + " " + subject;
    }
}
