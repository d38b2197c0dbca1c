package io.perfscenario.internal.fork.worker;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls a scenario a given number of times, and reads no clock. All of its methods must be called from one thread. */
public final class UntimedCalls implements AutoCloseable {
    private final BoundScenario subject;
    private final Runnable beforeCall;
    private final Runnable afterCall;
    private final CallerThreads threads;
    private final CompanionThreads companions;
    private final @Nullable ThreadState[] states;
    private final List<List<Bound>> methods = new ArrayList<>();
    private final List<UntimedSink> sinks = new ArrayList<>();
    private @Nullable Backlog backlog;
    private volatile boolean stopped;

    private static final class Bound {
        private final MethodHandle spread;
        private final @Nullable Object[] arguments;

        Bound(BoundScenario.Call call, ThreadState state) throws Exception {
            arguments = state.argumentsOf(call);
            spread = Loop.spread(call.method());
        }

        void call() throws Throwable {
            spread.invokeExact(arguments);
        }
    }

    /** The two actions run on the calling thread, around the scenario's method alone. */
    public UntimedCalls(BoundScenario subject, int threadCount, Runnable beforeCall, Runnable afterCall) {
        this.subject = subject;
        this.beforeCall = beforeCall;
        this.afterCall = afterCall;
        threads = new CallerThreads(threadCount, () -> stopped = true);
        companions = new CompanionThreads(subject.companions(), () -> stopped = true);
        states = new ThreadState[threadCount];
        for (int i = 0; i < threadCount; i++) {
            methods.add(new ArrayList<>());
        }
    }

    /** Makes each thread's state. */
    public void bind() throws Throwable {
        threads.run(thread -> {
            // One at a time, so that factories need not be thread-safe.
            synchronized (states) {
                afterCall.run();
                ThreadState state = new ThreadState(subject, lazyValues -> {
                    sinks.add(new UntimedSink(lazyValues));
                    return sinks.get(sinks.size() - 1);
                });
                states[thread] = state;
                methods.get(thread).add(new Bound(subject.body(), state));
                for (BoundScenario.Call hook : subject.beforeIteration()) {
                    methods.get(thread).add(new Bound(hook, state));
                }
                for (BoundScenario.Call hook : subject.afterIteration()) {
                    methods.get(thread).add(new Bound(hook, state));
                }
            }
        });
        companions.bind(afterCall);
    }

    public void beforeRun() throws Throwable {
        subject.beforeRun().run();
        threads.run(thread -> Objects.requireNonNull(states[thread]).beforeRun());
        companions.beforeRun();
    }

    public void afterRun() throws Throwable {
        try {
            companions.afterRun();
            threads.run(thread -> Objects.requireNonNull(states[thread]).afterRun());
        } finally {
            subject.afterRun().run();
        }
    }

    /** Makes so many calls on each thread. */
    public void call(int count) throws Throwable {
        companions.during(() -> callOnOwnThreads(count));
    }

    private void callOnOwnThreads(int count) throws Throwable {
        int firstAfter = 1 + subject.beforeIteration().size();
        threads.run(thread -> {
            List<Bound> own = methods.get(thread);
            Bound body = own.get(0);
            for (int made = 0; made < count && !stopped; made++) {
                for (int hook = 1; hook < firstAfter; hook++) {
                    own.get(hook).call();
                }
                beforeCall.run();
                try {
                    body.call();
                } finally {
                    afterCall.run();
                }
                for (int hook = firstAfter; hook < own.size(); hook++) {
                    own.get(hook).call();
                }
            }
        });
    }

    /** Waits for the work that calls or hooks have left to other threads. The first time is before any call. */
    public void awaitBacklog() {
        if (backlog == null) {
            backlog = new Backlog();
        }
        backlog.await();
    }

    public void endWarmup() {
        sinks.forEach(UntimedSink::endWarmup);
    }

    /** The scenario's counters since the last time. */
    public Map<String, Long> counters() {
        return subject.counters().drain();
    }

    @Override
    public void close() {
        try {
            LocalWorker.usersCode(() -> {
                try (companions) {
                    threads.run(thread -> {
                        ThreadState state = states[thread];
                        if (state != null) {
                            state.close();
                        }
                    });
                }
            });
        } finally {
            threads.dismiss();
        }
    }
}
