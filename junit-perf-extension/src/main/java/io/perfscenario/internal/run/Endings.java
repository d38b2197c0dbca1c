package io.perfscenario.internal.run;

import io.perfscenario.Verdict;
import io.perfscenario.internal.model.Acceptance;
import io.perfscenario.internal.model.Against;
import io.perfscenario.internal.model.Baseline;
import io.perfscenario.internal.model.Check;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.report.ConsoleHeadlines;
import io.perfscenario.internal.report.ConsoleText;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.stats.Evidence;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Look;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Turns judged limits into a verdict and advice, and writes the baseline or acceptance that the mode asks for. */
final class Endings {
    private final Scenario scenario;
    private final Yardstick yardstick;
    private final Optional<Measurement> measurement;
    private final List<Check> checks;
    private final String title;

    Endings(Scenario scenario, Yardstick yardstick, Optional<Measurement> measurement, List<Check> checks) {
        this.scenario = scenario;
        this.yardstick = yardstick;
        this.measurement = measurement;
        this.checks = checks;
        title = scenario.name().title();
    }

    static Verdict verdict(Scenario scenario, Yardstick yardstick, List<Check> checks) {
        Check.Status worst = checks.stream()
                .map(Check::status)
                .max(Comparator.naturalOrder())
                .orElse(Check.Status.HOLDS);
        if (worst == Check.Status.BROKEN) {
            return Verdict.REGRESSED;
        }
        if (yardstick instanceof Yardstick.Recording) {
            return Verdict.RECORDED;
        }
        boolean nothingJudged = checks.isEmpty()
                && !(yardstick instanceof Yardstick.Live live && live.against() instanceof Against.Self)
                && scenario.plan().variants().size() < 2
                && !scenario.inspected();
        if (yardstick instanceof Yardstick.Lacking || nothingJudged) {
            return Verdict.NOT_COMPARED;
        }
        return worst == Check.Status.OPEN ? Verdict.INCONCLUSIVE : Verdict.PASSED;
    }

    Ending conclude() {
        if (scenario.isIn(Settings.Mode.ACCEPT) && isAcceptable()) {
            return accept();
        }
        return switch (verdict(scenario, yardstick, checks)) {
            case PASSED -> passed();
            case REGRESSED -> new Ending(Verdict.REGRESSED, Outcome.FAILURE, worstCheck(), ifIntended());
            case INCONCLUSIVE -> inconclusive();
            case RECORDED -> record((Yardstick.Recording) yardstick);
            case NOT_COMPARED -> notCompared();
        };
    }

    private Ending passed() {
        String headline = checks.isEmpty() ? title + " was measured, and has no limit of its own." : worstCheck();
        boolean gained = yardstick instanceof Yardstick.Stored && Notes.isClearGain(checks);
        return gained
                ? new Ending(
                        Verdict.PASSED,
                        Outcome.SUCCESS,
                        headline,
                        "It is clearly better than its baseline. To keep the gain, record again: " + recordCommand())
                : new Ending(Verdict.PASSED, Outcome.SUCCESS, headline);
    }

    private String[] ifIntended() {
        if (checks.get(0).limit().basis() != Limit.Basis.REFERENCE) {
            return new String[0];
        }
        if (yardstick instanceof Yardstick.Live live) {
            if (live.against() instanceof Against.Git) {
                return new String[] {
                    "If this is intended: "
                            + command(
                                    "perf.against=" + live.against(),
                                    "perf.mode=accept",
                                    "perf.reason=why it is worth it")
                };
            }
            if (!(live.against() instanceof Against.BaselineCommit)) {
                return new String[] {"To run it again: " + command("perf.against=" + live.against())};
            }
        }
        return new String[] {"If this is intended: " + recordCommand()};
    }

    private Ending inconclusive() {
        Measurement measured = measurement.orElseThrow();
        Evidence evidence = measured.trial().evidence();
        String forks = Figures.count(evidence.forks(), "fork");
        String advice;
        if (!evidence.hasCallsFor(checks.get(0))) {
            advice = "More calls in each fork would settle it.";
        } else if (measured.look() == Look.ONLY) {
            advice = "With " + forks + " the interval still spans the limit. More would settle it: leave forks unset.";
        } else if (evidence.forks() < Judge.MAX_FORKS && measured.look() == Look.LAST) {
            advice = "The budget ended after " + forks
                    + " with the limit still in doubt. More would settle it: raise perf.budget or the annotation's budget, or give -Dperf.forks=12.";
        } else {
            advice = "After " + forks
                    + " the limit is still in doubt: the value is close to it, or the machine is noisy.";
        }
        if (yardstick instanceof Yardstick.Stored) {
            advice += " A quieter machine helps, and so does comparing side by side with -Dperf.against=git:<ref>.";
        }
        Outcome outcome = scenario.settings().failsInconclusive() ? Outcome.FAILURE : Outcome.ABORTED;
        return new Ending(Verdict.INCONCLUSIVE, outcome, worstCheck(), advice);
    }

    private Ending record(Yardstick.Recording recording) {
        Baseline baseline = measurement.orElseThrow().asBaseline(scenario);
        if (recording.whyFirst().isEmpty()) {
            Path file = scenario.baselines().record(baseline);
            return new Ending(
                    Verdict.RECORDED,
                    Outcome.SUCCESS,
                    title + " recorded its baseline.",
                    "Commit " + scenario.shown(file));
        }
        Path file = scenario.baselines().recordLocally(baseline);
        return new Ending(
                Verdict.RECORDED,
                Outcome.ABORTED,
                title + " recorded this machine's baseline and compared nothing, because "
                        + recording.whyFirst().get() + ".",
                "The next run compares with " + scenario.shown(file) + ", which git ignores.",
                "For a baseline to commit: " + recordCommand());
    }

    private Ending notCompared() {
        if (!(yardstick instanceof Yardstick.Lacking lacking)) {
            return new Ending(
                    Verdict.NOT_COMPARED,
                    Outcome.ABORTED,
                    title + " was not compared: it has no floor and no other limit.",
                    "Set minThroughputPercent, or add a @PerfLimit.");
        }
        String headline = title + " was not compared: " + lacking.why() + ".";
        return lacking.mendedByRecording()
                ? new Ending(
                        Verdict.NOT_COMPARED, lacking.outcome(), headline, "To record a baseline: " + recordCommand())
                : new Ending(Verdict.NOT_COMPARED, lacking.outcome(), headline);
    }

    /** Only a loss against the base can be accepted. Any other broken limit must be changed in the code. */
    private boolean isAcceptable() {
        return !acceptable().isEmpty()
                && checks.stream()
                        .noneMatch(check -> check.status() == Check.Status.BROKEN
                                && check.limit().basis() != Limit.Basis.REFERENCE);
    }

    private List<Check> acceptable() {
        return checks.stream()
                .filter(check -> check.limit().basis() == Limit.Basis.REFERENCE
                        && check.status() != Check.Status.HOLDS
                        && (check.limit().kind() == Limit.Kind.FLOOR)
                                == (check.observed().value() < 1))
                .toList();
    }

    private Ending accept() {
        List<Acceptance.Accepted> ratios = acceptable().stream()
                .map(check -> new Acceptance.Accepted(
                        check.variant(),
                        check.limit().measure(),
                        check.observed().value()))
                .toList();
        Acceptance acceptance = new Acceptance(
                scenario.name().key(),
                ratios.get(0).ratio(),
                scenario.settings().reason().orElseThrow(),
                ((Yardstick.Live) yardstick).reference().base().orElseThrow().commit(),
                ratios);
        Path file = scenario.baselines().accept(acceptance);
        return new Ending(
                Verdict.PASSED,
                Outcome.SUCCESS,
                title + " is accepted at " + Figures.percent(acceptance.ratio()) + " of the reference's "
                        + ratios.get(0).measure().label() + ".",
                List.of("Commit " + scenario.shown(file) + " with the change."),
                List.of(Gate.describe(acceptance)));
    }

    private String worstCheck() {
        return headline(scenario, yardstick, checks.get(0));
    }

    static String headline(Scenario scenario, Yardstick yardstick, Check check) {
        String reference = yardstick instanceof Yardstick.Stored ? ConsoleText.BASELINE : ConsoleText.REFERENCE;
        return ConsoleHeadlines.of(
                scenario.name().title(), check, scenario.plan().workload(), reference);
    }

    private String recordCommand() {
        return scenario.settings().namesAnotherBuild()
                ? command("perf.mode=record", "perf.against=stored")
                : command("perf.mode=record");
    }

    private String command(String... settings) {
        return Commands.rerun(
                scenario.name(), scenario.project(), scenario.settings().repeated(), settings);
    }
}
