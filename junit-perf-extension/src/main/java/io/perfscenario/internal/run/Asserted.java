package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Settings;
import java.util.ArrayList;
import java.util.List;

/** What the user's assertions on a result have come to so far. */
final class Asserted {
    private final List<Check> checks = new ArrayList<>();
    private boolean lacksReference;

    void add(Check check) {
        checks.add(check);
    }

    void addWithoutReference() {
        lacksReference = true;
    }

    List<Check> checks() {
        return checks;
    }

    /** The yardstick as the assertions found it: lacking, if one of them had nothing to be set against. */
    Yardstick view(Yardstick yardstick, Settings settings) {
        return lacksReference && !(yardstick instanceof Yardstick.Recording || yardstick instanceof Yardstick.Lacking)
                ? new Yardstick.Lacking(
                        "it asserts against a reference, and has none that holds the metric",
                        Yardsticks.whenMissing(settings),
                        true)
                : yardstick;
    }
}
