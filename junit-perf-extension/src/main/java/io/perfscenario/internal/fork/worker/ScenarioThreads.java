package io.perfscenario.internal.fork.worker;

import io.perfscenario.Sink;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.protocol.UserFailures;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The threads that call a scenario and its companions, with their state and the hooks around a run, whether the calls
 * are timed or counted. All methods must be called from one thread. If the scenario has a single thread, it is that
 * one, so that thread-bound state from {@code @BeforeEach} works.
 */
public final class ScenarioThreads implements AutoCloseable {
    private static final long POLL_NANOS = 100_000;

    /** A companion that still waits this long after the scenario's last call is taken to wait for its next. */
    private static final long BLOCKED_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final long BLOCKED_WITH_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final long BLOCKED_IN_IO_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** What each of several threads does, given its index. */
    public interface Task {
        void run(int thread) throws Throwable;
    }

    private final BoundScenario subject;
    private final int size;
    private final Map<MethodHandle, Loop> loops = new HashMap<>();
    private final Loop body;
    private final CallerThreads callers;
    private final CallerThreads companions;

    /** Those of the scenario's own threads, and then the companions'. */
    private final ThreadState[] states;

    private final AtomicInteger companionsNotYetCalling = new AtomicInteger();
    private final AtomicLong companionsBytes = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private @Nullable Backlog backlog;
    private boolean inRun;

    public ScenarioThreads(BoundScenario subject, int size) {
        this.subject = subject;
        this.size = size;
        Loop loop = loopOf(subject.body());
        body = loop;
        states = new ThreadState[size + subject.companions().threads().size()];
        callers = new CallerThreads("perf-caller-", size == 1 ? 0 : size, () -> loop.stopped = true);
        companions = new CallerThreads("perf-caller-companion-", states.length - size, () -> {});
    }

    private Loop loopOf(BoundScenario.Call call) {
        return loops.computeIfAbsent(call.method(), Loop::around);
    }

    /** Each thread runs {@code first}, and then makes its state. The sink is for the scenario's own threads. */
    public void bind(Runnable first, Function<LazyValues, Sink> sink) throws Throwable {
        Task bind = thread -> {
            // One at a time, so that factories need not be thread-safe.
            synchronized (states) {
                first.run();
                BoundScenario code =
                        thread < size ? subject : subject.companions().threads().get(thread - size);
                states[thread] = new ThreadState(code, loopOf(code.body()), thread < size ? sink : PortableSink::new);
                states[thread].bind(code, this::loopOf);
            }
        };
        onCallers(bind);
        onCompanions(bind);
    }

    void onCallers(Task task) throws Throwable {
        if (size == 1) {
            task.run(0);
        } else {
            callers.run(task);
        }
    }

    private void onCompanions(Task task) throws Throwable {
        companions.run(companion -> task.run(size + companion));
    }

    public ThreadState state(int thread) {
        return states[thread];
    }

    public void beginRun() throws Throwable {
        inRun = true;
        subject.beforeRun().run();
        onCallers(thread -> states[thread].beforeRun());
        onCompanions(thread -> states[thread].beforeRun());
        if (backlog == null) {
            backlog = new Backlog();
        }
    }

    /** Does nothing outside a run. */
    public void endRun() throws Throwable {
        if (inRun) {
            onCompanions(thread -> states[thread].afterRun());
            onCallers(thread -> states[thread].afterRun());
            inRun = false;
            subject.afterRun().run();
        }
    }

    /** Waits for the work that calls or hooks have left to other threads, and returns for how long they had any. */
    public long awaitBacklog() {
        return Objects.requireNonNull(backlog).await();
    }

    void requireBacklogDone() {
        Objects.requireNonNull(backlog).requireDone();
    }

    /** What the companions' calls have allocated since the last time. */
    long drainCompanionsBytes() {
        return companionsBytes.getAndSet(0);
    }

    /**
     * Has the scenario's threads make the calls. The companions start first and stop last, so that every call meets
     * them. What one of them throws is thrown in place of what follows from it.
     */
    @SuppressWarnings("ThreadPriorityCheck") // With more threads than cores, spinning would keep the last one out.
    public void call(Task calls) throws Throwable {
        if (states.length == size) {
            onCallers(calls);
            return;
        }
        Thread owner = Thread.currentThread();
        setCompanionsStopped(false);
        companionsNotYetCalling.set(states.length - size);
        subject.companions().onStart().run();
        companions.start(companion -> accompany(companion, owner));
        while (companionsNotYetCalling.get() > 0) {
            Thread.yield();
        }
        try {
            onCallers(calls);
        } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
        }
        stopCompanions();
        Throwable thrown = failure.getAndSet(null);
        if (thrown != null) {
            Thread.interrupted();
            throw thrown;
        }
    }

    private void accompany(int companion, Thread owner) {
        ThreadState state = states[size + companion];
        long bytes = Meters.threadBytes();
        companionsNotYetCalling.decrementAndGet();
        try {
            do {
                state.beforeCall();
                state.call(state.hasHooks() ? 1 : Integer.MAX_VALUE);
                state.afterCall();
            } while (!state.isStopped());
        } catch (Throwable thrown) {
            if (!companions.wasReleased(companion) && failure.compareAndSet(null, thrown)) {
                // The scenario may be waiting for this thread.
                body.stopped = true;
                subject.companions().onStop().run();
                owner.interrupt();
            }
        }
        companionsBytes.addAndGet(Meters.threadBytes() - bytes);
    }

    private void stopCompanions() {
        setCompanionsStopped(true);
        subject.companions().onStop().run();
        for (long start = System.nanoTime(); companions.isWorking(); LockSupport.parkNanos(POLL_NANOS)) {
            long waited = System.nanoTime() - start;
            if (waited > BLOCKED_NANOS) {
                companions.release(Thread.State.WAITING);
            }
            if (waited > BLOCKED_WITH_TIMEOUT_NANOS) {
                companions.release(Thread.State.TIMED_WAITING);
            }
            if (waited > BLOCKED_IN_IO_NANOS && companions.isBlockedInNativeCode()) {
                throw new PerfException(
                        "Another member of the group stays blocked in native code, such as a socket's read,"
                                + " where it cannot be interrupted. Give that call a timeout, or exclude the group.");
            }
        }
    }

    private void setCompanionsStopped(boolean stopped) {
        for (int thread = size; thread < states.length; thread++) {
            states[thread].setStopped(stopped);
        }
    }

    /** Runs {@code @AfterRun} for a run that an exception left open, and closes each thread's state. */
    @Override
    public void close() {
        body.stopped = true;
        Task close = thread -> {
            if (states[thread] != null) {
                states[thread].close();
            }
        };
        UserFailures failures = new UserFailures();
        if (inRun) {
            failures.run(subject.afterRun());
        }
        failures.run(() -> onCallers(close));
        failures.run(() -> onCompanions(close));
        callers.dismiss();
        companions.dismiss();
        failures.throwFirst();
    }
}
