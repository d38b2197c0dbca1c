package io.perfscenario.cli;

import io.perfscenario.Verdict;
import java.util.List;

/** How a command ends. */
enum Exit {
    FINE(0),
    REGRESSED(1),
    BAD_INPUT(2),
    CANNOT_TELL(3);

    final int code;

    Exit(int code) {
        this.code = code;
    }

    /** Fine only if there is a verdict, and every one is a pass. */
    static Exit of(List<Verdict> verdicts) {
        if (verdicts.contains(Verdict.REGRESSED)) {
            return REGRESSED;
        }
        return !verdicts.isEmpty() && verdicts.stream().allMatch(Verdict.PASSED::equals) ? FINE : CANNOT_TELL;
    }
}
