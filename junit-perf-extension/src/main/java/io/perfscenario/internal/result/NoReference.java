package io.perfscenario.internal.result;

import io.perfscenario.internal.plan.Settings;
import java.util.List;
import java.util.Optional;

/**
 * Why a scenario that needed something to be compared with had nothing.
 *
 * @param subject the baseline's file or the reference's description, where the reason has one
 * @param differences how what exists differs from what is needed
 */
public record NoReference(Reason reason, String subject, List<String> differences) {
    public enum Reason {
        NO_BASELINE,
        /** The subject is the feature version of Java. */
        NO_WORK_BASELINE,
        BASELINE_DOES_NOT_FIT,
        /** The same, of one that a first check wrote and a check may replace. */
        LOCAL_BASELINE_DOES_NOT_FIT,
        NO_COMMITTED_BASELINE,
        /** The reference gave the scenario no class of its own. */
        SAME_CODE,
        NEW_SCENARIO,
        /** Today's scenario does not run on the reference, which has no copy that does the same work. */
        OTHER_WORK,
        /** The scenario throws on the reference alone. The one difference is the exception's type. */
        THROWS_ON_REFERENCE,
        /** An assertion names a metric that no reference holds. */
        METRIC_NOT_HELD
    }

    /** Whether a first check records a baseline to make up for it. */
    public boolean callsForRecording() {
        return reason == Reason.NO_BASELINE
                || reason == Reason.NO_WORK_BASELINE
                || reason == Reason.LOCAL_BASELINE_DOES_NOT_FIT;
    }

    /** Whether what is measured becomes the baseline: on request, or on a machine's first check. */
    public static boolean isRecordedFor(Optional<NoReference> why, Settings.Mode mode, Settings.Missing missing) {
        return mode == Settings.Mode.RECORD
                || (mode == Settings.Mode.CHECK
                        && missing == Settings.Missing.RECORD
                        && why.filter(NoReference::callsForRecording).isPresent());
    }

    /** Whether there is a reference, on which the scenario does not run. */
    public boolean isOfScenarioOnReference() {
        return reason == Reason.NEW_SCENARIO || evadesGate();
    }

    /** Whether the change has itself taken away what the scenario would be compared with. */
    public boolean evadesGate() {
        return reason == Reason.OTHER_WORK || reason == Reason.THROWS_ON_REFERENCE;
    }

    public static NoReference because(Reason reason) {
        return because(reason, "");
    }

    public static NoReference because(Reason reason, String subject) {
        return new NoReference(reason, subject, List.of());
    }
}
