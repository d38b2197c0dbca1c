package io.perfscenario.internal.fork.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LazyValuesTest {
    private final LazyValues values = new LazyValues();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStageIsAwaited(boolean minimal) {
        CompletableFuture<String> future =
                new CompletableFuture<String>().completeOnTimeout("done", 50, TimeUnit.MILLISECONDS);

        values.finish(minimal ? future.minimalCompletionStage() : future);

        assertThat(future).isCompleted();
    }

    @Test
    void aFutureThrowsWhatItFailedWith() {
        IOException failure = new IOException("gone");
        FutureTask<String> task = new FutureTask<>(() -> {
            throw failure;
        });
        task.run();
        CompletableFuture<String> cancelled = new CompletableFuture<>();
        cancelled.cancel(false);

        assertThatThrownBy(() -> values.finish(task)).isSameAs(failure);
        assertThatThrownBy(() ->
                        values.finish(CompletableFuture.failedStage(failure).thenApply(it -> it)))
                .isSameAs(failure);
        assertThatThrownBy(() -> values.finish(cancelled)).isInstanceOf(CancellationException.class);
    }

    @Test
    void aStreamThatWasNeverRunIsRefusedEvenInsideAFuture() {
        assertThatThrownBy(() -> values.finish(IntStream.range(0, 3)))
                .hasMessageContaining("stream.forEach(sink::consume)");
        assertThatThrownBy(() -> values.finish(CompletableFuture.completedFuture(Stream.of(1))))
                .hasMessageContaining("never run");
    }

    @Test
    void whatHasBeenComputedIsTaken() {
        Stream<Integer> spent = Stream.of(1, 2);
        spent.forEach(values::finish);
        Supplier<String> compiled = () -> "text";

        values.finish(spent);
        values.finish(compiled);
        values.finish(List.of(1).iterator());
        values.finish(null);

        assertThat(values.plainCount()).isEqualTo(5);
    }
}
