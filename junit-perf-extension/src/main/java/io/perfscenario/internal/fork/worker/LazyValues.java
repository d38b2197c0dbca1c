package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.protocol.UserFailure;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** Deals with the objects in one thread's sink that stand for work not yet done: it awaits futures and refuses the rest. */
public final class LazyValues {
    /** Pipelines that do nothing until asked. Iterators and functions are not here: making one is often the work. */
    private static final Set<String> PIPELINES = Set.of(
            "org.reactivestreams.Publisher",
            "io.reactivex.rxjava3.core.ObservableSource",
            "io.reactivex.rxjava3.core.SingleSource",
            "io.reactivex.rxjava3.core.MaybeSource",
            "io.reactivex.rxjava3.core.CompletableSource",
            "io.smallrye.mutiny.Uni",
            "io.smallrye.mutiny.Multi",
            "kotlin.sequences.Sequence",
            "kotlinx.coroutines.flow.Flow");

    /** A stream shows that it has run only by throwing, which is too slow to ask of every one. */
    private static final int STREAMS_TO_CHECK = 20;

    private enum Kind {
        PLAIN,
        FUTURE,
        STREAM,
        PIPELINE
    }

    private static final ClassValue<Kind> KINDS = new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
            return kindOf(type);
        }
    };

    static {
        // Loading the classes for this allocates, which must not be charged to a scenario.
        KINDS.get(String.class);
    }

    private long plain;
    private long lazy;
    private int streams;
    private long awaitedNanos;

    public void finish(@Nullable Object value) {
        Kind kind = value == null ? Kind.PLAIN : KINDS.get(value.getClass());
        if (value == null || kind == Kind.PLAIN) {
            plain++;
            return;
        }
        lazy++;
        if (kind == Kind.FUTURE) {
            finish(await(value));
        } else if (kind == Kind.PIPELINE) {
            throw new PerfException("The Sink was given a " + value.getClass().getName() + ", which does no work until"
                    + " it is run. Run it and pass its result, as in sink.consume(mono.block()).");
        } else if (streams < STREAMS_TO_CHECK) {
            streams++;
            requireSpent((BaseStream<?, ?>) value);
        }
    }

    long plainCount() {
        return plain;
    }

    long lazyCount() {
        return lazy;
    }

    /** The time spent waiting for futures since the last call. */
    long drainAwaitedNanos() {
        long nanos = awaitedNanos;
        awaitedNanos = 0;
        return nanos;
    }

    private static Kind kindOf(Class<?> type) {
        if (Future.class.isAssignableFrom(type) || CompletionStage.class.isAssignableFrom(type)) {
            return Kind.FUTURE;
        }
        if (BaseStream.class.isAssignableFrom(type)) {
            return Kind.STREAM;
        }
        return isPipeline(type) ? Kind.PIPELINE : Kind.PLAIN;
    }

    private static boolean isPipeline(@Nullable Class<?> type) {
        if (type == null) {
            return false;
        }
        for (Class<?> implemented : type.getInterfaces()) {
            if (isPipeline(implemented)) {
                return true;
            }
        }
        return PIPELINES.contains(type.getName()) || isPipeline(type.getSuperclass());
    }

    private @Nullable Object await(Object value) {
        // A minimal stage is a Future whose methods throw, and other stages need not support toCompletableFuture().
        Future<?> future = value instanceof CompletionStage<?> stage && value.getClass() != CompletableFuture.class
                ? futureOf(stage)
                : (Future<?>) value;
        try {
            if (future.isDone()) {
                return future.get();
            }
            long start = System.nanoTime();
            Object result = future.get();
            awaitedNanos += System.nanoTime() - start;
            return result;
        } catch (ExecutionException failed) {
            throw UserFailure.rethrow(Objects.requireNonNullElse(failed.getCause(), failed));
        } catch (InterruptedException interrupted) {
            throw UserFailure.rethrow(interrupted);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private static Future<?> futureOf(CompletionStage<?> stage) {
        CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        stage.whenComplete((result, failure) -> {
            if (failure == null) {
                future.complete(result);
            } else {
                future.completeExceptionally(failure);
            }
        });
        return future;
    }

    @SuppressWarnings("ReturnValueIgnored")
    private static void requireSpent(BaseStream<?, ?> stream) {
        try {
            stream.spliterator();
        } catch (IllegalStateException alreadyRun) {
            return;
        }
        throw new PerfException("The Sink was given a stream that was never run, so its work would not be measured."
                + " Run it, as in stream.forEach(sink::consume) or sink.consume(stream.toList()).");
    }
}
