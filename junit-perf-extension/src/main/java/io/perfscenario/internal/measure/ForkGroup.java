package io.perfscenario.internal.measure;

import io.perfscenario.internal.result.Difference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Forks that start together and serve the same scenarios, with the agent that they start with. */
final class ForkGroup implements AutoCloseable {
    /** A fork that takes this long to start and set up is worth using again for timing. */
    private static final Duration DEAR_START = Duration.ofSeconds(3);

    private final List<Fork> forks = new ArrayList<>();
    private final Map<Object, List<Difference>> metInSetUp = new HashMap<>();
    private final boolean mayBeKept;
    private @Nullable Rewriting agent;
    private @Nullable ForkSuspender suspender;
    private boolean wanted;
    private boolean waiting;
    private boolean reused;

    ForkGroup(boolean mayBeKept) {
        this.mayBeKept = mayBeKept;
    }

    /** Empty until they are started. */
    List<Fork> forks() {
        return forks;
    }

    Rewriting agent() {
        if (agent == null) {
            agent = new Rewriting();
        }
        return agent;
    }

    /** What a watching fork has met in set-up that several scenarios share. */
    Map<Object, List<Difference>> metInSetUp() {
        return metInSetUp;
    }

    boolean mayBeKept() {
        return mayBeKept;
    }

    /** Whether they have served another scenario before this one. */
    boolean isReused() {
        return reused;
    }

    boolean isDear() {
        return forks.stream().allMatch(fork -> fork.startTime().compareTo(DEAR_START) >= 0);
    }

    /** Has them wait for another scenario after this one, if they may. */
    void keep() {
        wanted = mayBeKept;
    }

    /** Lets the scenario's clean-up run. */
    void endScenario() {
        if (wanted) {
            List<Boolean> areClean = forks.stream().map(Fork::finishAndWait).toList();
            waiting = !areClean.contains(false);
        }
        if (!waiting) {
            release();
        }
    }

    /** Ends them, though they wait. */
    void release() {
        waiting = false;
        forks.forEach(Fork::finish);
    }

    boolean isWaiting() {
        return waiting;
    }

    void suspend() {
        suspender = new ForkSuspender(
                forks.stream().map(fork -> List.of(fork.process().handle())).toList());
        suspender.suspendAll();
    }

    private void wake() {
        if (suspender != null) {
            suspender.close();
            suspender = null;
        }
    }

    void reuse() {
        wake();
        reused = true;
        wanted = false;
        waiting = false;
    }

    @Override
    public void close() {
        wake();
        try {
            if (waiting) {
                release();
            }
        } catch (SideFailure ofTheClass) {
            // Its scenarios have their verdicts, and the test's JVM runs the same clean-up.
        } finally {
            forks.forEach(Fork::close);
            if (agent != null) {
                agent.close();
            }
        }
    }
}
