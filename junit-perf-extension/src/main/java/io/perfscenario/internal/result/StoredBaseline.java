package io.perfscenario.internal.result;

import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Plan;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** What timed baselines and work baselines have in common. */
public sealed interface StoredBaseline permits Baseline, WorkBaseline {
    String scenario();

    LocalDate date();

    Optional<String> commit();

    /** Each way in which today's forks would not compare with these. */
    List<String> differences(Plan plan, Machine machine, Fingerprint fingerprint);
}
