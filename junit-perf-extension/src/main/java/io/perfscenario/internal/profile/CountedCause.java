package io.perfscenario.internal.profile;

import io.perfscenario.internal.plan.Metric;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Why a scenario got worse, as counts tell. Figures are per operation.
 *
 * @param metric what the costs are of: work, allocation, calls or, in a profile, time
 * @param compared whether there was another count, without which this says where the most is
 * @param calls those on the way to the rise that are made more often, the project's own first
 * @param own the innermost of the project's methods on that way, with all that it calls
 * @param methods those whose own cost rose most, with that of the JDK code that they call
 * @param kinds those that make up most of a rise in work
 * @param under the way from the scenario to most of the rise, outermost first
 * @param place the project's line to look at
 * @param statement under a limit on SQL, the one that is sent most often
 */
public record CountedCause(
        Metric metric,
        boolean compared,
        List<Calls> calls,
        Optional<Cost> own,
        List<Cost> methods,
        List<Kind> kinds,
        List<String> under,
        Optional<Place> place,
        Optional<Statement> statement) {
    public CountedCause with(Optional<Place> blamed, Optional<Statement> repeated) {
        return new CountedCause(metric, compared, calls, own, methods, kinds, under, blamed, repeated);
    }

    /** {@code file} is the source file's name, without its folders. */
    public record Place(String method, String file, int line) {}

    /** The text has a question mark in place of each literal. */
    public record Statement(String text, double times) {}

    /** The methods that call more often or cost more themselves. */
    public Stream<String> named() {
        return Stream.concat(calls.stream().map(Calls::caller), methods.stream().map(Cost::method));
    }

    /** {@code before} is empty if a baseline left the figure out for being small. */
    public record Calls(String caller, String callee, double now, Optional<Double> before) {}

    public record Kind(Metric metric, double now, double before) {}

    public record Cost(String method, double now, Optional<Double> before) {
        double rise() {
            return now - before.orElse(0.0);
        }
    }
}
