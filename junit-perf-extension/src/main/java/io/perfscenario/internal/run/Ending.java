package io.perfscenario.internal.run;

import io.perfscenario.Verdict;
import java.util.List;

/**
 * How a scenario ends.
 *
 * @param advice lines for the console on what to do next
 * @param loosened how concluding it has loosened the gate
 */
record Ending(Verdict verdict, Outcome outcome, String headline, List<String> advice, List<String> loosened) {

    Ending(Verdict verdict, Outcome outcome, String headline, String... advice) {
        this(verdict, outcome, headline, List.of(advice), List.of());
    }
}
