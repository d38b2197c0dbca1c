package io.perfscenario.internal.platform;

import io.perfscenario.Verdict;
import io.perfscenario.internal.flow.Conclusion;
import io.perfscenario.internal.flow.Outcome;
import io.perfscenario.internal.report.PlainText;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.opentest4j.AssertionFailedError;

/**
 * Keeps Surefire's {@code rerunFailingTestsCount} from measuring a regression again, since one lucky rerun would turn
 * the build green. A rerun is a launch of its own, so what is known here outlives JUnit's stores.
 */
public final class Reruns {
    private static final Pattern BETWEEN_CALLER_AND_LISTENER = Pattern.compile("(org\\.junit|java|jdk)\\..*");

    /** Failure messages, by unique id. */
    private static final Map<String, String> REGRESSED = new ConcurrentHashMap<>();

    private static volatile List<UniqueId> rerunning = List.of();

    private Reruns() {}

    /** Surefire selects by unique id only when it reruns. Any other caller that does so wants a new measurement. */
    static void noteLaunch(List<UniqueIdSelector> selected) {
        if (!REGRESSED.isEmpty() && isCalledBySurefire()) {
            rerunning = selected.stream().map(UniqueIdSelector::getUniqueId).toList();
        }
    }

    private static boolean isCalledBySurefire() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .filter(name -> !name.startsWith(Reruns.class.getPackageName())
                                && !BETWEEN_CALLER_AND_LISTENER.matcher(name).matches())
                        .findFirst())
                .filter(caller -> caller.startsWith("org.apache.maven.surefire."))
                .isPresent();
    }

    static void note(String uniqueId, Conclusion conclusion) {
        if (conclusion.outcome() == Outcome.FAILURE && conclusion.result().verdict() == Verdict.REGRESSED) {
            REGRESSED.put(uniqueId, conclusion.result().headline());
        }
    }

    static boolean isRefused(String uniqueId) {
        return REGRESSED.containsKey(uniqueId) && rerunning.stream().anyMatch(UniqueId.parse(uniqueId)::hasPrefix);
    }

    public static void refuseSecondChance(String uniqueId) {
        String headline = REGRESSED.get(uniqueId);
        if (headline != null && isRefused(uniqueId)) {
            throw new AssertionFailedError(
                    PlainText.logLine(headline) + " A regression is not measured again in a rerun.");
        }
    }
}
