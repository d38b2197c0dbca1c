package io.perfscenario.internal.fork.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.Work;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("FutureReturnValueIgnored")
class BacklogTest {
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
        for (int i = 0; i < 20; i++) {
            executor.execute(() -> {
                begun.countDown();
                Work.pause(10);
                done.incrementAndGet();
            });
        }
        begun.await();

        assertThat(backlog.await()).isPositive();
        assertThat(done).hasValue(20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"spinning", "polling", "scheduled", "blocked"})
    void aThreadThatNeverRunsOutOfWorkIsNoBacklog(String kind) {
        switch (kind) {
            case "spinning" -> repeat(Thread::onSpinWait);
            case "polling" -> repeat(() -> Work.pause(5));
            case "scheduled" -> pool.scheduleAtFixedRate(() -> Work.pause(20), 0, 10, TimeUnit.MILLISECONDS);
            default ->
                pool.submit(() -> {
                    new CountDownLatch(1).await();
                    return null;
                });
        }

        assertThat(backlog.await()).isZero();
        assertThat(backlog.await()).isZero();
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
