package io.perfscenario.internal.fork.worker;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Calls a scenario's companions for just as long as the scenario is called. They start first and stop last, so that
 * every measured call meets them. All methods must be called from one thread.
 */
final class CompanionThreads implements AutoCloseable {
    private static final long POLL_NANOS = 100_000;

    /** A companion that still waits this long after the scenario's last call is taken to wait for its next. */
    private static final long BLOCKED_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final long BLOCKED_WITH_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final BoundScenario.Companions companions;
    private final Runnable onFailure;
    private final List<Companion> all = new ArrayList<>();
    private final Map<MethodHandle, Loop> loops = new HashMap<>();
    private final AtomicInteger notYetCalling = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    CompanionThreads(BoundScenario.Companions companions, Runnable onFailure) {
        this.companions = companions;
        this.onFailure = onFailure;
    }

    /** Starts the threads one at a time. Each runs {@code first}, and then makes its state. */
    void bind(Runnable first) throws Throwable {
        for (BoundScenario subject : companions.threads()) {
            Companion companion =
                    new Companion(subject, loops.computeIfAbsent(subject.body().method(), Loop::around));
            all.add(companion);
            companion.thread.start();
            companion.run(() -> {
                first.run();
                companion.bind();
            });
        }
    }

    void beforeRun() throws Throwable {
        for (Companion companion : all) {
            companion.run(companion.state::beforeRun);
            companion.bytesBeforeRun = companion.bytes;
        }
    }

    /** What they have allocated since {@link #beforeRun}. */
    long bytesInRun() {
        long bytes = 0;
        for (Companion companion : all) {
            bytes += companion.bytes - companion.bytesBeforeRun;
        }
        return bytes;
    }

    void afterRun() throws Throwable {
        for (Companion companion : all) {
            companion.run(companion.state::afterRun);
        }
    }

    /** Has them call while the action runs. What one of them throws is thrown in place of what the action does. */
    @SuppressWarnings("ThreadPriorityCheck") // With more threads than cores, spinning would keep the last one out.
    void during(BoundScenario.Action calls) throws Throwable {
        if (all.isEmpty()) {
            calls.run();
            return;
        }
        Thread owner = Thread.currentThread();
        loops.values().forEach(loop -> loop.stopped = false);
        notYetCalling.set(all.size());
        companions.onStart().run();
        all.forEach(companion -> companion.start(() -> companion.callUntilStopped(owner)));
        while (notYetCalling.get() > 0) {
            Thread.yield();
        }
        try {
            calls.run();
        } catch (Throwable thrown) {
            failure.compareAndSet(null, thrown);
        }
        stop();
        throwFailure();
    }

    private void throwFailure() throws Throwable {
        Throwable thrown = failure.getAndSet(null);
        if (thrown != null) {
            Thread.interrupted();
            throw thrown;
        }
    }

    private void stop() {
        loops.values().forEach(loop -> loop.stopped = true);
        companions.onStop().run();
        long start = System.nanoTime();
        while (all.stream().anyMatch(companion -> companion.task != null)) {
            LockSupport.parkNanos(POLL_NANOS);
            long waited = System.nanoTime() - start;
            all.forEach(companion -> companion.interruptIfBlocked(waited));
        }
    }

    @Override
    public void close() {
        try {
            for (Companion companion : all) {
                LocalWorker.usersCode(() -> companion.run(companion.state::close));
            }
        } finally {
            all.forEach(Companion::dismiss);
        }
    }

    /** One thread. It takes its tasks without an executor, whose code a counting fork would count. */
    private final class Companion {
        private final BoundScenario subject;
        private final Loop body;
        private final ThreadState state;
        private final Thread thread = new Thread(this::serve, "perf-caller-companion-" + (all.size() + 1));
        private volatile BoundScenario.@Nullable Action task;
        private volatile boolean dismissed;
        private @Nullable Object[] arguments = {};
        private HookCalls before = HookCalls.NONE;
        private HookCalls after = HookCalls.NONE;
        private volatile boolean interrupted;
        private long bytes;
        private long bytesBeforeRun;

        Companion(BoundScenario subject, Loop body) {
            this.subject = subject;
            this.body = body;
            state = new ThreadState(subject, PortableSink::new);
            thread.setDaemon(true);
        }

        void bind() throws Exception {
            arguments = state.argumentsOf(subject.body());
            before = new HookCalls(HookCalls.loopsOf(subject.beforeIteration()), subject.beforeIteration(), state);
            after = new HookCalls(HookCalls.loopsOf(subject.afterIteration()), subject.afterIteration(), state);
        }

        private void serve() {
            while (!dismissed) {
                BoundScenario.Action next = task;
                if (next == null) {
                    LockSupport.park();
                } else {
                    try {
                        next.run();
                    } catch (Throwable thrown) {
                        failure.compareAndSet(null, thrown);
                    }
                    bytes = Meters.threadBytes();
                    finishTask();
                }
            }
        }

        /** Under the same lock as the interrupt, so that none is left over for the next task. */
        private synchronized void finishTask() {
            Thread.interrupted();
            task = null;
            notifyAll();
        }

        void start(BoundScenario.Action action) {
            interrupted = false;
            task = action;
            LockSupport.unpark(thread);
        }

        synchronized void run(BoundScenario.Action action) throws Throwable {
            start(action);
            while (task != null) {
                wait();
            }
            throwFailure();
        }

        void dismiss() {
            dismissed = true;
            LockSupport.unpark(thread);
        }

        void callUntilStopped(Thread owner) {
            int batch = before.isEmpty() && after.isEmpty() ? Integer.MAX_VALUE : 1;
            notYetCalling.decrementAndGet();
            try {
                do {
                    before.run();
                    body.call(arguments, batch);
                    after.run();
                } while (!body.stopped);
            } catch (Throwable thrown) {
                if (!interrupted && failure.compareAndSet(null, thrown)) {
                    // The scenario may be waiting for this thread.
                    onFailure.run();
                    companions.onStop().run();
                    owner.interrupt();
                }
            }
        }

        synchronized void interruptIfBlocked(long waitedNanos) {
            if (task != null
                    && ((thread.getState() == Thread.State.WAITING && waitedNanos > BLOCKED_NANOS)
                            || (thread.getState() == Thread.State.TIMED_WAITING
                                    && waitedNanos > BLOCKED_WITH_TIMEOUT_NANOS))) {
                interrupted = true;
                thread.interrupt();
            }
        }
    }
}
