package io.perfscenario.cli;

import io.perfscenario.Verdict;
import io.perfscenario.cli.results.Merged;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.result.Result;
import java.util.List;

/** The exit code of {@code check} and {@code report}, and the last line that they print. */
record Ending(Exit exit, String sentence) {
    static Ending of(Merged merged) {
        Ending worst = worst(merged);
        if (merged.leftOut() == 0) {
            return worst;
        }
        return new Ending(
                worst.exit,
                worst.sentence + " The build left out " + Figures.count(merged.leftOut(), "scenario") + ".");
    }

    private static Ending worst(Merged merged) {
        List<Result> results = merged.results();
        if (results.stream().anyMatch(result -> result.verdict() == Verdict.REGRESSED)) {
            return fails(Exit.REGRESSED, "a scenario regressed");
        }
        if (merged.buildFailed()) {
            return fails(Exit.BAD_INPUT, "the build did not succeed. Its output says why");
        }
        if (!merged.errors().isEmpty()) {
            return fails(Exit.CANNOT_TELL, "a scenario ended in an error");
        }
        if (results.stream().anyMatch(Result::looksRegressed)) {
            return fails(Exit.CANNOT_TELL, "a scenario is undecided, with its estimate past its limit");
        }
        if (!merged.failed().isEmpty()) {
            return fails(Exit.CANNOT_TELL, "the test " + merged.failed().get(0) + " failed");
        }
        if (merged.leftOut() > 0) {
            return fails(Exit.CANNOT_TELL, "every scenario that is not disabled must run");
        }
        if (results.isEmpty() && !merged.leavesAnyToOtherShards()) {
            return fails(Exit.CANNOT_TELL, "it ran no scenario");
        }
        return new Ending(Exit.FINE, "The check passes.");
    }

    private static Ending fails(Exit exit, String why) {
        return new Ending(exit, "The check fails: " + why + ".");
    }
}
