package io.perfscenario.internal.report;

import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a loss down to the project's own code, from the cause and the changes that the scenario meets. */
public record Blame(Result result) {
    /** The changes that the scenario meets, those that the cause names first. */
    public List<Difference> changes() {
        List<String> methods = methods(Integer.MAX_VALUE);
        return result.reached().orElse(List.of()).stream()
                .sorted(Comparator.comparingInt(
                        change -> methods.contains(change.name()) ? methods.indexOf(change.name()) : methods.size()))
                .toList();
    }

    /** The innermost of the project's methods on the way to the loss, with its package. */
    public Optional<String> ownMethod() {
        // A profile does not say whose a method is. The project's share the start of the scenario's package.
        String project = result.scenario().replaceFirst("(?s)^((?:[a-z_]\\w*\\.){1,2})?.*", "$1");
        return result.countedCause()
                .flatMap(CountedCause::own)
                .map(CountedCause.Cost::method)
                .or(() -> methods(1).stream()
                        .filter(method -> !project.isEmpty() && method.startsWith(project))
                        .findFirst());
    }

    /** Of each cause, the first few methods that it names, and then its way from the inside out. */
    private List<String> methods(int named) {
        List<String> methods = new ArrayList<>();
        Stream.concat(result.countedCause().stream(), result.cause().map(Cause::summary).stream())
                .forEach(cause -> {
                    cause.named().limit(named).forEach(methods::add);
                    int wayStart = methods.size();
                    cause.under().forEach(method -> methods.add(wayStart, method));
                });
        return methods;
    }
}
