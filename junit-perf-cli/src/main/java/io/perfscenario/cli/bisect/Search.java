package io.perfscenario.cli.bisect;

import io.perfscenario.cli.bisect.Finding.Outcome;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.report.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Bisects by measuring each commit against the bad one. A commit is before the loss if more than half of the whole gap
 * is still to come, so the threshold follows the size of the loss and not the scenario's floor.
 */
public final class Search {
    private static final double SMALLEST_LOSS = Math.log(1.02);

    /** A step may run a higher risk than the final confirmation, because that catches its errors. */
    private static final double STEP_RISK = 0.025;

    private static final double FINAL_RISK = 0.005;
    private static final int LEAST_FORKS_ON_RETRY = 12;

    /** The shares of the whole loss that a culprit must explain, and that leave nothing worth a second search. */
    private static final double LEAST_SHARE = 1 / 3.0;

    private static final double MOST_OF_IT = 0.75;

    /** Asking costs a build, and a longer run of commits seldom leaves a scenario alone. */
    private static final int MOST_STEPPED_OVER = 16;

    private final List<Commit> commits;
    private final Commit bad;
    private final Gaps gaps;
    private final int maxForks;
    private final Consumer<String> progress;
    private final List<String> notes = new ArrayList<>();

    /** The commits run from the good to the bad, and include both. */
    public Search(List<Commit> commits, Gaps gaps, int maxForks, Consumer<String> progress) {
        this.commits = commits;
        this.bad = commits.get(commits.size() - 1);
        this.gaps = gaps;
        this.maxForks = maxForks;
        this.progress = progress;
    }

    /** The loss comes after the commit at {@code good}, and no later than the one at {@code bad}. */
    private record Bracket(int good, int bad) {}

    public Finding run() {
        Gap whole = measureWhole();

        if (!isReal(whole, SMALLEST_LOSS)) {
            boolean none = whole.atMost(STEP_RISK) < SMALLEST_LOSS;
            return conclude(none ? Outcome.NO_LOSS : Outcome.UNSURE, whole, new Bracket(0, 0), Optional.empty());
        }
        // If the suspect is cleared, a step went wrong: search again, with more forks for each step.
        for (int leastForks : List.of(1, LEAST_FORKS_ON_RETRY)) {
            Bracket bracket = narrow(whole.loss() / 2, leastForks);
            if (bracket.bad() - bracket.good() > 1) {
                notes.add("The commits that would narrow it down could not be measured.");
                return conclude(Outcome.RANGE, whole, bracket, Optional.empty());
            }
            Optional<Finding> confirmed = confirm(whole, bracket);
            if (confirmed.isPresent()) {
                return confirmed.get();
            }
        }
        notes.add("No one commit is shown to cause a third of the loss. It is spread over several, or noise hides it.");
        return conclude(Outcome.RANGE, whole, surely(whole), Optional.empty());
    }

    private Gap measureWhole() {
        Commit good = commits.get(0);
        progress.accept("Measuring the gap from " + good.abbreviated() + " to " + bad.abbreviated() + ", "
                + Figures.count(commits.size() - 1, "commit"));
        return measure(
                        good,
                        bad,
                        gap -> gap.atMost(STEP_RISK) < SMALLEST_LOSS
                                || (isReal(gap, SMALLEST_LOSS) && gap.atLeast(STEP_RISK) > gap.loss() / 2))
                .orElseThrow(() -> {
                    Bench.Failed failed = gaps.failure(good, bad).orElseThrow();
                    return new PerfException(
                            "Cannot compare the bad commit with the good one: " + failed.reason() + "."
                                    + (failed.log().isEmpty()
                                            ? " Check --metric against the names in a result file."
                                            : " The build's output ends:\n" + failed.log()
                                                    + "\nCheck --test, and that both commits build. Gradle must pass perf.* properties on to its tests."));
                });
    }

    private Bracket narrow(double threshold, int leastForks) {
        Bracket bracket = new Bracket(0, commits.size() - 1);
        for (Optional<Integer> next = middle(bracket); next.isPresent(); next = middle(bracket)) {
            int index = next.get();
            progress.accept(Figures.count(bracket.bad() - bracket.good(), "suspect") + " left; trying "
                    + commits.get(index).shown());
            Optional<Bracket> stepped = stepOver(bracket, index);
            if (stepped.isPresent()) {
                bracket = stepped.get();
                continue;
            }
            Optional<Gap> rest = measure(
                    commits.get(index),
                    bad,
                    gap -> gap.forks() >= leastForks
                            && (gap.atLeast(STEP_RISK) > threshold || gap.atMost(STEP_RISK) < threshold));
            if (rest.isPresent()) {
                bracket = rest.get().loss() > threshold
                        ? new Bracket(index, bracket.bad())
                        : new Bracket(bracket.good(), index);
            }
        }
        return bracket;
    }

    /** The half of the bracket that is left, if the scenario meets no change in the other. */
    private Optional<Bracket> stepOver(Bracket bracket, int index) {
        Bracket before = new Bracket(bracket.good(), index);
        Bracket after = new Bracket(index, bracket.bad());
        for (Bracket half : List.of(after, before)) {
            Commit older = commits.get(half.good());
            Commit newer = commits.get(half.bad());
            if (half.bad() - half.good() <= MOST_STEPPED_OVER && gaps.isUnchanged(older, newer)) {
                progress.accept(
                        "  the scenario meets no change from " + older.abbreviated() + " to " + newer.abbreviated());
                return Optional.of(half.equals(after) ? before : after);
            }
        }
        return Optional.empty();
    }

    /** The commit nearest the middle that is not known to fail. */
    private Optional<Integer> middle(Bracket bracket) {
        return IntStream.range(bracket.good() + 1, bracket.bad())
                .filter(index -> !isSkipped(commits.get(index)))
                .boxed()
                .min(Comparator.comparingInt(index -> Math.abs(2 * index - bracket.good() - bracket.bad())));
    }

    private Optional<Finding> confirm(Gap whole, Bracket bracket) {
        Commit parent = commits.get(bracket.good());
        Commit suspect = commits.get(bracket.bad());
        double least = LEAST_SHARE * whole.loss();
        progress.accept("Confirming " + suspect.abbreviated() + " against its parent " + parent.abbreviated());
        Optional<Gap> own = measure(parent, suspect, gap -> isReal(gap, least) || gap.atMost(STEP_RISK) < least);
        if (own.isPresent() ? !isReal(own.get(), least) : !differAgainstBad(parent, suspect, least)) {
            progress.accept("  not confirmed");
            return Optional.empty();
        }
        if (own.isEmpty()) {
            notes.add(
                    "The scenario does not build in that commit, so it and its parent were each set against the bad one.");
        } else if (own.get().atMost(STEP_RISK) < MOST_OF_IT * whole.loss()) {
            notes.add("It explains " + Figures.percent(own.get().loss() / whole.loss())
                    + " of the loss. For the rest, search before and after it.");
        }
        if (suspect.merge()) {
            notes.add("It is a merge. To look inside it: --good $(git merge-base %1$s^1 %1$s^2) --bad %1$s^2"
                    .formatted(suspect.abbreviated()));
        }
        return Optional.of(conclude(Outcome.CULPRIT, whole, bracket, own));
    }

    /** For a suspect that can only be a base, as when it is older than the build's dependency on the extension. */
    private boolean differAgainstBad(Commit parent, Commit suspect, double least) {
        Predicate<Gap> precise = gap -> gap.atMost(STEP_RISK) - gap.atLeast(STEP_RISK) < least;
        Gap before = measure(parent, bad, precise).orElseThrow();
        Gap after = measure(suspect, bad, precise).orElseThrow();
        return before.loss() - after.loss() >= least && before.atLeast(STEP_RISK) > after.atMost(STEP_RISK);
    }

    /** From the last commit that surely has most of the loss ahead, to the first that surely has it behind. */
    private Bracket surely(Gap whole) {
        int last = IntStream.range(1, commits.size())
                .filter(index -> gaps.known(commits.get(index), bad)
                        .filter(gap -> gap.atMost(STEP_RISK) < (1 - MOST_OF_IT) * whole.loss())
                        .isPresent())
                .min()
                .orElse(commits.size() - 1);
        int first = IntStream.range(0, last)
                .filter(index -> gaps.known(commits.get(index), bad)
                        .filter(gap -> gap.atLeast(STEP_RISK) > MOST_OF_IT * whole.loss())
                        .isPresent())
                .max()
                .orElse(0);
        return new Bracket(first, last);
    }

    private Optional<Gap> measure(Commit older, Commit newer, Predicate<Gap> decided) {
        return gaps.until(older, newer, decided.or(gap -> gap.forks() >= maxForks));
    }

    private static boolean isReal(Gap gap, double least) {
        return gap.loss() >= least && gap.atLeast(FINAL_RISK) > 0;
    }

    private boolean isSkipped(Commit commit) {
        return gaps.failure(commit, bad).isPresent() && gaps.known(commit, bad).isEmpty();
    }

    private Finding conclude(Outcome outcome, Gap whole, Bracket bracket, Optional<Gap> own) {
        return new Finding(
                outcome,
                gaps.followed(),
                whole.estimate().interval(),
                outcome == Outcome.CULPRIT ? Optional.of(commits.get(bracket.bad())) : Optional.empty(),
                own.map(gap -> gap.estimate().interval()),
                commits.get(bracket.good()).abbreviated() + ".."
                        + commits.get(bracket.bad()).abbreviated(),
                commits.subList(bracket.good() + 1, bracket.bad() + 1),
                commits.stream().filter(this::isSkipped).toList(),
                notes);
    }
}
