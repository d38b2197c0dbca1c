package io.perfscenario.internal.protocol;

import io.perfscenario.internal.plan.Workload;
import java.util.Map;

/**
 * Tells a fork which scenario it is to reach, and for what job.
 *
 * @param frontEnd the name of the class that reaches the scenario in a fork
 * @param uniqueId the front end's identifier for the invocation
 * @param arguments the invocation's arguments as text, which the fork must find again
 * @param configuration the front end's parameters
 * @param properties system properties, which travel here to stay out of the process list
 * @param overrides properties that win even over those that the JVM started with: a side's own, and those that set-up
 *     for all sides has set
 * @param mayHaveNext whether the fork may be given other scenarios after this one
 */
public record Assignment(
        String frontEnd,
        String uniqueId,
        String arguments,
        Map<String, String> configuration,
        Map<String, String> properties,
        Map<String, String> overrides,
        Workload workload,
        Job job,
        boolean mayHaveNext) {
    /** A fork answers with its {@link Jvm} when it is ready. For the first three jobs it then serves as a {@link Worker}. */
    public enum Job {
        WATCH,
        TIME,
        PROFILE,
        /** Takes a {@link CountRequest}. Answers with its calls if it has to choose them, and then with its count. */
        COUNT,
        /** Answers with the {@link SetUpState} of one build, and never calls the scenario. */
        SET_UP
    }

    /** As a front end gives it. The launcher fills in the rest for each fork. */
    public Assignment(
            Class<?> frontEnd,
            String uniqueId,
            String arguments,
            Map<String, String> configuration,
            Map<String, String> properties,
            Map<String, String> overrides) {
        this(
                frontEnd.getName(),
                uniqueId,
                arguments,
                configuration,
                properties,
                overrides,
                Workload.PLAIN,
                Job.TIME,
                false);
    }

    public Assignment with(String test, Map<String, String> ofSide, Workload calling, Job given, boolean mayBeKept) {
        return new Assignment(frontEnd, test, arguments, configuration, properties, ofSide, calling, given, mayBeKept);
    }

    /** Leaves out the properties, since they may be secret. */
    @Override
    public String toString() {
        return uniqueId;
    }
}
