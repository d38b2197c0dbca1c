package io.perfscenario.internal.report.output;

import io.perfscenario.internal.report.Row;
import io.perfscenario.internal.result.Journal;
import io.perfscenario.internal.result.ModuleIndex;
import io.perfscenario.internal.result.NotRun;
import java.util.List;
import java.util.Optional;

/** A line of a module's journal, which has one of these. */
record Entry(
        Optional<Judged> judged,
        Optional<ModuleIndex.Failure> error,
        Optional<NotRun> notRun,
        Optional<Seen> seen,
        List<String> loosened) {

    /** A scenario with a result, and its rendered section. */
    record Judged(Row row, Journal.Span section) {}

    record Seen(String scenario, Reports.Turn turn) {}

    static Entry of(Judged judged) {
        return new Entry(Optional.of(judged), Optional.empty(), Optional.empty(), Optional.empty(), List.of());
    }

    static Entry of(ModuleIndex.Failure error) {
        return new Entry(Optional.empty(), Optional.of(error), Optional.empty(), Optional.empty(), List.of());
    }

    static Entry of(NotRun absent) {
        return new Entry(Optional.empty(), Optional.empty(), Optional.of(absent), Optional.empty(), List.of());
    }

    static Entry of(Seen seen) {
        return new Entry(Optional.empty(), Optional.empty(), Optional.empty(), Optional.of(seen), List.of());
    }

    static Entry of(List<String> loosened) {
        return new Entry(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty(), loosened);
    }

    /** The scenario that this gives a row. */
    Optional<String> scenario() {
        return judged.map(it -> it.row().scenario())
                .or(() -> error.map(ModuleIndex.Failure::scenario))
                .or(() -> notRun.map(NotRun::scenario));
    }

    boolean isNeverRun() {
        return notRun.filter(absent -> absent.reason() == NotRun.Reason.NEVER_RUN)
                .isPresent();
    }
}
