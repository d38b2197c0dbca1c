package io.perfscenario.internal.explain;

import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Reading;
import io.perfscenario.internal.report.text.RerunCommand;
import io.perfscenario.internal.result.Decision;
import io.perfscenario.internal.stats.Check;
import io.perfscenario.internal.stats.Judge;
import io.perfscenario.internal.stats.Precision;
import io.perfscenario.internal.stats.Samples;
import io.perfscenario.internal.stats.Stop;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What to do next, as lines for the console.
 *
 * @param against empty if the scenario was compared with nothing
 */
public record Advice(ScenarioName name, Project project, Settings settings, Optional<Against> against) {
    /** {@code files} are the baselines or the acceptance that the decision calls for. */
    public List<String> on(Decision decision, Samples samples, Collection<Path> files) {
        String written = files.stream().map(project::shown).collect(Collectors.joining(" and "));
        if (!decision.accepted().isEmpty()) {
            return List.of("Commit " + written + " with the change.");
        }
        if (decision.recording().filter(made -> made.precision().isTooLoose()).isPresent()) {
            return onLooseRecording(decision, written);
        }
        String reportLine =
                "Report: " + settings.output().resolve("report.html").toUri();
        return switch (decision.verdict()) {
            case PASSED ->
                isStored() && decision.checks().stream().anyMatch(Reading::isClearGain)
                        ? List.of("It is clearly better than its baseline. To keep the gain, record again: "
                                + recordCommand())
                        : List.of();
            case REGRESSED ->
                decision.checks().get(0).limit().needsReference()
                        ? List.of(ifIntended(), reportLine)
                        : List.of(reportLine);
            case INCONCLUSIVE -> List.of(whatWouldSettle(decision, samples), reportLine);
            case RECORDED ->
                Stream.concat(
                                decision.recording().stream()
                                        .map(made -> "This baseline can show " + change(made.precision()) + "."),
                                onRecording(decision, written).stream())
                        .toList();
            case NOT_COMPARED ->
                toCompare(decision, "To record a baseline: " + recordCommand()).stream()
                        .toList();
        };
    }

    /** What would settle it, for the result file. It has no command, since that would hold the values of settings. */
    public Optional<String> remedy(Decision decision, Samples samples) {
        return switch (decision.verdict()) {
            case INCONCLUSIVE ->
                Optional.of(
                        decision.keepsEarlierBaseline()
                                ? "Record again with more forks, or on a quieter machine."
                                : whatWouldSettle(decision, samples));
            case NOT_COMPARED -> toCompare(decision, "Record a baseline with -Dperf.mode=record.");
            case PASSED, REGRESSED, RECORDED -> Optional.empty();
        };
    }

    private List<String> onRecording(Decision decision, String written) {
        return decision.noReference().isEmpty()
                ? List.of("Commit " + written)
                : List.of(
                        "The next run compares with " + written + ", which git ignores.",
                        "For a baseline to commit: " + recordCommand());
    }

    private List<String> onLooseRecording(Decision decision, String written) {
        Decision.Recording made = decision.recording().orElseThrow();
        String remedy = switch (decision.stop().orElseThrow()) {
            case OUT_OF_TIME -> "with a larger budget";
            case GIVEN_FORKS -> "with more forks";
            case MAX_FORKS, DECIDED -> "on a quieter machine, or compare side by side";
        };
        return List.of(
                "This recording can only show " + change(made.precision()) + ", which is too loose for a limit of "
                        + Figures.percent(made.precision().limit().bound()) + ".",
                made.better()
                        .map(better -> "The earlier baseline can show " + change(better)
                                + ", and stays. To replace it anyway, delete it first.")
                        .orElse("It is saved as " + written + "."),
                "Record again " + remedy + ": " + recordCommand());
    }

    private static String change(Precision precision) {
        Limit limit = precision.limit();
        return (limit.kind() == Limit.Kind.FLOOR ? "a loss of " : "a rise of ")
                + Figures.percent(precision.smallestChange()) + " or more in "
                + limit.metric().label();
    }

    private boolean isStored() {
        return against.equals(Optional.of(Against.STORED));
    }

    private String ifIntended() {
        Against other = against.orElseThrow();
        if (other.kind() == Against.Kind.GIT) {
            return "If this is intended: "
                    + command("perf.against=" + other, "perf.mode=accept", "perf.reason=why it is worth it");
        }
        return other.usesBaseline()
                ? "If this is intended: " + recordCommand()
                : "To run it again: " + command("perf.against=" + other);
    }

    private String whatWouldSettle(Decision decision, Samples samples) {
        Check open = decision.checks().get(0);
        if (open.limit().metric().isCounted()) {
            return "The note says why the count cannot decide.";
        }
        if (!samples.hasCallsFor(open)) {
            return "More calls in each fork would settle it.";
        }
        Stop stop = decision.stop().orElseThrow();
        String doubt = (stop == Stop.OUT_OF_TIME ? "The budget ended after " : "Measuring ended after ")
                + Figures.count(samples.forks(), "fork") + " with the limit still in doubt. ";
        String otherwise = isStored() && open.limit().needsReference()
                ? "Compare side by side, which needs no correction for the machine: -Dperf.against=git:<ref>."
                : "The value is very close to the limit, or the machine is too noisy.";
        return doubt
                + Judge.forksToDecide(samples, open)
                        .map(forks -> "If more are like those so far, about " + forks + " would settle it: "
                                + (stop == Stop.GIVEN_FORKS ? "raise forks." : "give -Dperf.forks=" + forks + "."))
                        .orElse("More are unlikely to settle it. " + otherwise);
    }

    private static Optional<String> toCompare(Decision decision, String toRecord) {
        if (decision.noReference().isEmpty()) {
            return Optional.of("Set minThroughputPercent, add a @PerfLimit, or assert with PerfAssertions.");
        }
        return switch (decision.noReference().get().reason()) {
            case NO_BASELINE,
                    NO_WORK_BASELINE,
                    BASELINE_DOES_NOT_FIT,
                    LOCAL_BASELINE_DOES_NOT_FIT,
                    NO_COMMITTED_BASELINE,
                    METRIC_NOT_HELD -> Optional.of(toRecord);
            case OTHER_WORK, THROWS_ON_REFERENCE ->
                Optional.of("To have it compared, change the code and the scenario in separate steps.");
            case NEW_SCENARIO -> Optional.of("Changes after this one will be compared.");
            case SAME_CODE -> Optional.of("Name a reference whose code the scenario runs.");
        };
    }

    private String recordCommand() {
        return settings.namesAnotherBuild()
                ? command("perf.mode=record", "perf.against=stored")
                : command("perf.mode=record");
    }

    private String command(String... added) {
        return RerunCommand.rerun(name, project, settings.repeated(), added);
    }
}
