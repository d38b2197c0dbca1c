package io.perfscenario.cli.results;

import io.perfscenario.internal.result.Result;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Which build a result is of, and which it was compared with.
 *
 * @param reference a commit, or the artifacts that were swapped; empty if two results cannot tell that theirs are alike
 * @param unchanged whether the scenario runs the same code on both, and so was not measured
 * @param ofReference what was measured on the reference
 */
public record Origin(
        Optional<String> commit, Optional<String> reference, boolean unchanged, Optional<Sample> ofReference) {
    static final Origin UNKNOWN = new Origin(Optional.empty(), Optional.empty(), false, Optional.empty());

    private static final Pattern COMMIT = Pattern.compile("(?s)^(?:.* at|commit) (\\p{XDigit}{7})\\z");

    static Origin of(Result result, Optional<Sample> ofReference) {
        Optional<String> reference = result.against()
                .filter(name ->
                        (result.isUnchanged() || ofReference.isPresent()) && !name.matches("(?s)path .*|itself"))
                .map(name -> COMMIT.matcher(name).replaceFirst("$1"));
        return new Origin(result.commit(), reference, result.isUnchanged(), ofReference);
    }

    /** True if the scenario is known to run the same code in both results. */
    boolean runsTheSameAs(Origin other) {
        return unchanged
                && reference.isPresent()
                && (sharesReference(other) ? other.unchanged : reference.equals(other.commit));
    }

    /** The figures of the reference that this is unchanged from, if the other result measured that. */
    Optional<Sample> figuresIn(Origin other) {
        return unchanged && sharesReference(other) ? other.ofReference : Optional.empty();
    }

    /** Two commits may swap the same artifacts, and still differ. */
    private boolean sharesReference(Origin other) {
        return reference.isPresent()
                && reference.equals(other.reference)
                && (reference.get().matches("\\p{XDigit}{7}") || commit.equals(other.commit));
    }
}
