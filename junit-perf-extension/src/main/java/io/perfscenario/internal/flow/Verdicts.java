package io.perfscenario.internal.flow;

import io.perfscenario.Verdict;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Acceptance;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.result.NoReference;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Stop;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** From judged limits to a verdict, and from that to how the test ends. It reads and writes nothing. */
public record Verdicts(Settings.Mode mode, Settings.Missing missing, boolean failsInconclusive) {
    static Verdicts under(Experiment experiment) {
        Settings settings = experiment.settings();
        return new Verdicts(experiment.mode(), settings.missing(), settings.failsInconclusive());
    }

    /** What the checks alone come to. */
    public static Verdict of(List<Check> checks) {
        return switch (checks.stream()
                .map(Check::status)
                .max(Comparator.naturalOrder())
                .orElse(Check.Status.HOLDS)) {
            case HOLDS -> Verdict.PASSED;
            case OPEN -> Verdict.INCONCLUSIVE;
            case BROKEN -> Verdict.REGRESSED;
        };
    }

    /** {@code needsNoLimit} is for a scenario whose figures are its purpose, such as a table of variants. */
    Decision decide(List<Check> judged, Optional<NoReference> noReference, Optional<Stop> stop, boolean needsNoLimit) {
        List<Check> checks = judged.stream().sorted(Check.WORST_FIRST).toList();
        List<Acceptance.Accepted> accepted = mode == Settings.Mode.ACCEPT ? acceptable(checks) : List.of();
        Verdict verdict = accepted.isEmpty() ? of(checks) : Verdict.PASSED;
        if (accepted.isEmpty() && verdict != Verdict.REGRESSED) {
            if (NoReference.isRecordedFor(noReference, mode, missing)) {
                verdict = Verdict.RECORDED;
            } else if (noReference.isPresent() || (checks.isEmpty() && !needsNoLimit)) {
                verdict = Verdict.NOT_COMPARED;
            }
        }
        return new Decision(verdict, checks, noReference, stop, accepted, Optional.empty());
    }

    /** Only a loss against the base can be accepted. Any other broken limit must be changed in the code. */
    private static List<Acceptance.Accepted> acceptable(List<Check> checks) {
        if (checks.stream()
                .anyMatch(check ->
                        check.status() == Check.Status.BROKEN && !check.limit().needsReference())) {
            return List.of();
        }
        return checks.stream()
                .filter(check -> check.limit().needsReference()
                        && check.status() != Check.Status.HOLDS
                        && (check.limit().kind() == Limit.Kind.FLOOR)
                                == (check.observed().value() < 1))
                .map(check -> new Acceptance.Accepted(
                        check.variant(),
                        check.limit().metric(),
                        check.observed().value()))
                .toList();
    }

    /** Whether a broken limit lets the test go on. */
    boolean tolerates(Limit broken) {
        return mode == Settings.Mode.REPORT || (mode == Settings.Mode.ACCEPT && broken.needsReference());
    }

    Outcome outcome(Decision decision) {
        if (mode == Settings.Mode.REPORT) {
            return Outcome.SUCCESS;
        }
        return switch (decision.verdict()) {
            case PASSED -> Outcome.SUCCESS;
            case REGRESSED -> Outcome.FAILURE;
            case INCONCLUSIVE -> failsInconclusive ? Outcome.FAILURE : Outcome.ABORTED;
            case RECORDED -> mode == Settings.Mode.RECORD ? Outcome.SUCCESS : Outcome.ABORTED;
            case NOT_COMPARED ->
                decision.noReference().filter(this::fails).isPresent() ? Outcome.FAILURE : Outcome.ABORTED;
        };
    }

    private boolean fails(NoReference noReference) {
        return switch (noReference.reason()) {
            case BASELINE_DOES_NOT_FIT, LOCAL_BASELINE_DOES_NOT_FIT -> true;
            case NEW_SCENARIO, OTHER_WORK, THROWS_ON_REFERENCE -> false;
            case NO_BASELINE, NO_WORK_BASELINE, NO_COMMITTED_BASELINE, SAME_CODE, METRIC_NOT_HELD ->
                missing == Settings.Missing.FAIL;
        };
    }
}
