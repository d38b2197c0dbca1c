package io.perfscenario.cli.check;

import io.perfscenario.internal.build.git.Git;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.os.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Fetches from {@code origin} what a clone lacks to find the merge base of a ref and HEAD. */
public record Fetch(Repository repository, String ref, Consumer<String> progress) {
    private static final List<String> STEPS = List.of("--deepen=20", "--deepen=500");

    /** What is still missing afterwards is for the comparison to report. */
    public void run() {
        Git git = repository.git();
        if (git.commit(ref).isEmpty() && refspec().isPresent()) {
            fetch(
                    repository.cutOff().isEmpty() ? List.of() : List.of("--depth=1"),
                    refspec().stream().toList());
        }
        // A name that origin does not know may be that of an older commit.
        List<String> target = git.commit(ref).isPresent() ? refspec().stream().toList() : List.of();
        List<String> both = new ArrayList<>(target);
        git.commit("HEAD").ifPresent(both::add);
        for (String step : STEPS) {
            // The server lacks a HEAD that the CI system has merged itself.
            if (isEnough() || !fetch(List.of(step), both)) {
                break;
            }
        }
        if (!isEnough()) {
            fetch(List.of("--unshallow"), target);
        }
    }

    /** Where the history is cut off between the two, a common ancestor need not be the nearest. */
    private boolean isEnough() {
        List<String> cutOff = repository.cutOff();
        if (cutOff.isEmpty()) {
            return true;
        }
        Git git = repository.git();
        return git.commit(ref)
                .filter(commit -> git.attempt("merge-base", commit, "HEAD").succeeded())
                .filter(commit ->
                        git.run("rev-list", commit + "...HEAD").lines().noneMatch(cutOff::contains))
                .isPresent();
    }

    private Optional<String> refspec() {
        if (ref.matches("origin/[^~^:@*]+")) {
            return Optional.of("+refs/heads/" + ref.substring("origin/".length()) + ":refs/remotes/" + ref);
        }
        if (ref.matches("\\p{XDigit}{40}|\\p{XDigit}{64}")) {
            return Optional.of(ref);
        }
        boolean mayBeTag = ref.matches("(?!HEAD$)\\w[\\w./-]*")
                && (repository.git().commit(ref).isEmpty()
                        || repository.git().commit("refs/tags/" + ref).isPresent());
        return mayBeTag ? Optional.of("refs/tags/" + ref + ":refs/tags/" + ref) : Optional.empty();
    }

    private boolean fetch(List<String> options, List<String> wanted) {
        List<String> arguments = new ArrayList<>(List.of("fetch", "--no-tags", "--no-recurse-submodules"));
        arguments.addAll(options);
        arguments.add("origin");
        arguments.addAll(wanted);
        progress.accept("git " + String.join(" ", arguments));
        Command.Output output = repository.git().attempt(arguments.toArray(String[]::new));
        if (!output.succeeded()) {
            progress.accept(output.tail());
        }
        return output.succeeded();
    }
}
