package io.perfscenario.internal.build.git;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.os.Command;
import io.perfscenario.internal.os.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds commits in the user's repository. It only reads. */
public record Repository(Git git) {
    private static final String FULL_HISTORY = """
            Fetch the whole history:
              GitHub Actions   give actions/checkout `fetch-depth: 0`
              GitLab CI        set the variable `GIT_DEPTH: 0`
              Jenkins          turn off "Shallow clone" in the advanced clone behaviours
              elsewhere        git fetch --unshallow""";

    public static Repository around(Path folder, Duration timeout) {
        Command.Output top = new Git(folder, timeout).attempt("rev-parse", "--show-toplevel");
        if (top.err().contains("safe.directory")) {
            throw new PerfException(
                    "Cannot compare with a commit, because the repository belongs to another user, as is"
                            + " common in a container:\n" + top.tail()
                            + "\nIf you trust it, run that git config command first,"
                            + " as the user who runs the tests. Or run the tests as the repository's owner.");
        }
        if (!top.succeeded()) {
            throw new PerfException("Cannot compare with a commit, because git finds no usable repository at " + folder
                    + ":\n" + top.tail() + "\nRun the tests in a clone, or use -Dperf.against=stored.");
        }
        return new Repository(new Git(Disk.real(Path.of(top.out().strip())), timeout));
    }

    public Path top() {
        return git.folder();
    }

    public String mergeBase(String ref) {
        String commit = git.commit(ref).orElseThrow(() -> unknown(ref));
        Command.Output base = git.attempt("merge-base", commit, "HEAD");
        if (base.succeeded()) {
            return base.out().strip();
        }
        throw new PerfException("git:" + ref + " builds the merge base of " + ref + " and HEAD, "
                + (cutOff().isEmpty()
                        ? "and they have no commit in common. Name the branch that this one started from."
                        : "which this shallow clone does not reach. " + FULL_HISTORY));
    }

    /** The tracked files in which the work tree differs from the commit, relative to its top. */
    public List<Path> changedSince(String commit) {
        return git.names("diff", "--name-only", "-z", "--no-renames", "--no-ext-diff", commit, "--").stream()
                .map(Git::path)
                .toList();
    }

    /** The last commit that changed any of the files, of those that HEAD has. */
    public Optional<String> lastChange(List<Path> files) {
        List<String> inside = files.stream()
                .map(Disk::real)
                .filter(file -> file.startsWith(top()))
                .map(file -> Folders.portable(top().relativize(file)))
                .toList();
        if (inside.isEmpty() || git.commit("HEAD").isEmpty()) {
            return Optional.empty();
        }
        String committed = about(inside, "ls-tree", "-z", "--name-only", "HEAD", "--");
        if (committed.isEmpty()) {
            return Optional.empty();
        }
        String commit = about(List.of(committed.split("\0")), "rev-list", "-1", "HEAD", "--");
        // The oldest commit of a shallow clone seems to add every file, and is often HEAD itself.
        if (cutOff().contains(commit) && git.run("cat-file", "commit", commit).contains("\nparent ")) {
            throw new PerfException("baseline-commit builds the last commit that changed the baseline, and this"
                    + " shallow clone is too short to tell which that is. " + FULL_HISTORY);
        }
        return Optional.of(commit);
    }

    private String about(List<String> files, String... command) {
        return git.run(Stream.concat(Stream.of(command), files.stream()).toArray(String[]::new));
    }

    /** The commits whose parents a shallow clone lacks. */
    public List<String> cutOff() {
        Path shallow = git.file("shallow");
        return Files.exists(shallow) ? Disk.lines(shallow) : List.of();
    }

    private PerfException unknown(String ref) {
        String branch = ref.matches("origin/[\\w./-]+") ? ref.substring("origin/".length()) : "<branch>";
        String fetch = """
                If it is a branch that was not fetched:
                  GitHub Actions   give actions/checkout `fetch-depth: 0`
                  Jenkins          add the ref spec +refs/heads/*:refs/remotes/origin/*
                  GitLab CI, or elsewhere   git fetch origin +refs/heads/%1$s:refs/remotes/origin/%1$s""".formatted(branch);
        return new PerfException("git:" + ref + " names no commit in " + top() + ". Check the spelling. " + fetch
                + (cutOff().isEmpty() ? "" : "\nThis is a shallow clone, which lacks older commits. " + FULL_HISTORY));
    }
}
