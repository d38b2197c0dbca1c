package io.perfscenario.internal.fork.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.testing.Work;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class BacklogTest {
    private static final long SHORT_PATIENCE = TimeUnit.MILLISECONDS.toNanos(500);

    private final Backlog backlog = new Backlog();
    private final AtomicBoolean over = new AtomicBoolean();
    private final ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);

    @AfterEach
    void stop() {
        over.set(true);
        pool.shutdownNow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"executor", "common pool", "own queue"})
    void allTasksAreAwaited(String kind) throws InterruptedException {
        Executor executor = switch (kind) {
            case "executor" -> pool;
            case "common pool" -> ForkJoinPool.commonPool();
            default -> ownQueue();
        };
        CountDownLatch begun = new CountDownLatch(1);
        AtomicInteger done = new AtomicInteger();
        AtomicLong busyFrom = new AtomicLong();
        AtomicLong busyUntil = new AtomicLong();
        Thread waiter = Thread.currentThread();
        executor.execute(() -> {
            begun.countDown();
            stayBusyUntilSeenBy(waiter);
            busyFrom.set(System.nanoTime());
        });
        for (int i = 0; i < 20; i++) {
            executor.execute(() -> {
                Work.pause(10);
                if (done.incrementAndGet() == 20) {
                    busyUntil.set(System.nanoTime());
                    stayBusyUntilSeenBy(waiter);
                }
            });
        }
        begun.await();

        long start = System.nanoTime();
        long backlogNanos = backlog.await();
        long elapsed = System.nanoTime() - start;

        assertThat(done).hasValue(20);
        assertThat(backlogNanos).isPositive().isBetween(busyUntil.get() - busyFrom.get(), elapsed);
    }

    /** The waiter parks between its looks at the threads, so this holds however long the machine delays either. */
    private void stayBusyUntilSeenBy(Thread waiter) {
        long parks = timesParked(waiter);
        while (timesParked(waiter) < parks + 3 && !over.get()) {
            Thread.onSpinWait();
        }
    }

    private static long timesParked(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).getWaitedCount();
    }

    @ParameterizedTest
    @ValueSource(strings = {"spinning", "polling", "scheduled", "blocked"})
    void aThreadThatNeverRunsOutOfWorkIsNoBacklog(String kind) {
        switch (kind) {
            case "spinning" -> repeat(Thread::onSpinWait);
            case "polling" -> repeat(() -> Work.pause(5));
            case "scheduled" -> pool.scheduleAtFixedRate(() -> Work.pause(20), 0, 10, TimeUnit.MILLISECONDS);
            default -> blockForEver(pool);
        }

        assertThat(backlog.await()).isZero();
        backlog.requireDone();
        assertThat(backlog.await()).isZero();
    }

    @Test
    void tasksThatBlockAreAwaitedEvenBesideAConnection() {
        ExecutorService server = Executors.newSingleThreadExecutor();
        try {
            blockForEver(server);
            for (int round = 0; round < 2; round++) {
                CompletableFuture<Boolean> reply = new CompletableFuture<>();
                begin(
                        pool,
                        () -> reply.completeOnTimeout(true, 400, TimeUnit.MILLISECONDS)
                                .join());

                assertThat(backlog.await()).isPositive();
                assertThat(reply).isDone();
            }
        } finally {
            server.shutdownNow();
        }
    }

    @Test
    void workThatOutlastsThePatienceIsAnErrorAndOneLongWaitIsNone() {
        Backlog impatient = new Backlog(SHORT_PATIENCE);
        Thread worker =
                CompletableFuture.supplyAsync(Thread::currentThread, pool).join();
        awaitState(worker, Thread.State.WAITING);
        impatient.await();
        CountDownLatch end = new CountDownLatch(1);
        pool.submit(() -> end.await(1, TimeUnit.MINUTES));
        awaitState(worker, Thread.State.TIMED_WAITING);

        assertThat(impatient.await()).isZero();
        impatient.requireDone();

        end.countDown();
        awaitState(worker, Thread.State.WAITING);
        impatient.await();
        begin(pool, () -> Work.compute(5000));
        for (int i = 0; i < 10_000; i++) {
            pool.execute(() -> Work.compute(5000));
        }
        impatient.await();

        assertThatThrownBy(impatient::requireDone).hasMessageContainingAll("pool-", "was still working", "Future");
    }

    private static void awaitState(Thread thread, Thread.State state) {
        while (thread.getState() != state) {
            Work.pause(1);
        }
    }

    private static void begin(Executor executor, Runnable task) {
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        executor.execute(() -> {
            begun.complete(true);
            task.run();
        });
        begun.join();
    }

    private static void blockForEver(ExecutorService executor) {
        executor.submit(() -> {
            new CountDownLatch(1).await();
            return null;
        });
    }

    private Executor ownQueue() throws InterruptedException {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        Thread consumer = repeat(() -> {
            try {
                Optional.ofNullable(queue.poll(1, TimeUnit.SECONDS)).ifPresent(Runnable::run);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        while (consumer.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        backlog.await();
        return queue::add;
    }

    private Thread repeat(Runnable step) {
        Thread thread = new Thread(() -> {
            while (!over.get()) {
                step.run();
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
