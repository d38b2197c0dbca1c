package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.flow.Conclusion;
import io.perfscenario.internal.flow.Outcome;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.PlainText;
import java.lang.management.ManagementFactory;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Ends a scenario's test as JUnit expects, by returning or throwing, and tells the reports. */
public record TestOutcomes(Session session) {
    public boolean isSmoke() {
        return session.settings().mode() == Settings.Mode.SMOKE;
    }

    public boolean isDebugged() {
        return JvmArguments.hasDebugger(ManagementFactory.getRuntimeMXBean().getInputArguments());
    }

    /** Otherwise a scenario is only called once. */
    public boolean measures() {
        return !isSmoke() && !isDebugged();
    }

    /** Fails a regression again that Surefire is rerunning. */
    public void refuseSecondChance(String uniqueId) {
        Reruns.refuseSecondChance(uniqueId);
    }

    /** For a scenario that was called once. That passes only in smoke mode. */
    public void endUnmeasured(ScenarioName name) {
        if (!isSmoke()) {
            String reason = name.title() + " was called once and not measured, because a debugger is attached.";
            Session.print(reason);
            throw new TestAbortedException(PlainText.logLine(reason));
        }
    }

    @SuppressWarnings("SystemOut")
    public void end(ScenarioName name, String uniqueId, Conclusion conclusion) {
        Reruns.note(uniqueId, conclusion);
        try {
            session.module().save(conclusion);
        } catch (PerfException e) {
            reportError(name, e);
            throw e;
        }

        // Maven shows a failure's message, but not why a test was aborted.
        if (conclusion.outcome() == Outcome.FAILURE) {
            throw new AssertionFailedError(conclusion.message());
        }
        System.out.println("[perf] " + conclusion.message());
        if (conclusion.outcome() == Outcome.ABORTED) {
            throw new TestAbortedException(conclusion.message());
        }
    }

    public void reportError(ScenarioName name, Throwable thrown) {
        if (thrown instanceof TestAbortedException) {
            Session.print(name.title() + " was aborted: " + thrown.getMessage());
        } else if (measures()) {
            session.module().saveError(name, thrown);
        }
    }

    /** Our messages may quote names, arguments and a fork's output. */
    public static PerfException forTheLog(PerfException problem) {
        String message = String.valueOf(problem.getMessage());
        String safe = PlainText.logLines(message);
        if (safe.equals(message)) {
            return problem;
        }
        PerfException copy = new PerfException(safe);
        copy.setStackTrace(problem.getStackTrace());
        return copy;
    }
}
