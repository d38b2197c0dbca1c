package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.UserFailure;
import java.net.BindException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.ServiceConfigurationError;
import java.util.regex.Pattern;
import org.opentest4j.TestAbortedException;

/** What to do about the failures that come of running in a fork, and that would puzzle their reader. */
final class FailureHints {
    static final String SHARED_SET_UP = "@BeforeAll runs in the test's JVM and again in every fork, and forks run side"
            + " by side: open a fixed port or a database folder once, in @BeforeScenario.";
    static final String SET_UP_FOR_EACH_BUILD =
            "@BeforeScenario runs once for each build that is compared, and both are"
                    + " alive together. Let the system choose the port or the folder, and pass it on as a system property. If what"
                    + " it starts is not under test, write @BeforeScenario(shared = true).";

    private static final int KILLED = 128 + 9;
    private static final Pattern TAKEN = Pattern.compile("(?i)already (in use|booted|locked|open)|is locked"
            + "|(obtain|acquire|get) (\\S+ ){0,2}lock\\b|lock held by");

    private FailureHints() {}

    /** {@code ifTaken} is the remedy for a port or lock that another JVM holds, where that is a likely cause. */
    static Optional<String> forThrown(Throwable thrown, Optional<String> ifTaken) {
        if (ifTaken.isPresent() && isTaken(thrown)) {
            return ifTaken;
        }
        if (ModuleServices.areNeeded()
                && UserFailure.chain(thrown).anyMatch(ServiceConfigurationError.class::isInstance)) {
            return Optional.of("Forks run modules from the class path, where a service provider needs a public"
                    + " constructor without parameters. Give it one, or set forks = 0.");
        }
        return Optional.empty();
    }

    static Optional<String> forExit(OptionalInt code, String output) {
        if (output.contains("OutOfMemoryError")) {
            return Optional.of("It ran out of memory: raise it with jvmArgs = \"-Xmx2g\".");
        }
        return code.equals(OptionalInt.of(KILLED))
                ? Optional.of("It was killed. If the system did that for want of memory, give forks less than their"
                        + " 512 MB with perf.jvmArgs=-Xmx256m.")
                : Optional.empty();
    }

    /** True if the failure speaks of a port or a lock that another process holds. */
    static boolean isTaken(Throwable thrown) {
        return !(thrown instanceof TestAbortedException)
                && UserFailure.chain(thrown)
                        .anyMatch(cause -> cause instanceof BindException
                                || TAKEN.matcher(String.valueOf(cause.getMessage()))
                                        .find());
    }
}
