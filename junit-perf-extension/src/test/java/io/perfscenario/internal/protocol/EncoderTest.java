package io.perfscenario.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.profile.CallGraph;
import io.perfscenario.internal.stats.LatencyCurve;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EncoderTest {
    /** Components of one type all differ, so that two which are swapped show. */
    static Stream<Record> messages() {
        CountedCalls calls = new CountedCalls(3, 8);
        CallGraph.Call call = new CallGraph.Call("a", "b", CallGraph.Origin.LIBRARY, 0.5, Map.of("work", 1.5));
        return Stream.of(
                new Worker.Turn(1, 2, 3, true),
                new ProbeSample(1, 2, 3),
                new Run(1, 2, 3, 4, 5, 6, 7, 8, Map.of("rows", 9L, "pages", 10L), Optional.of(-1L), Optional.empty()),
                new Message.Done(),
                new Message.Latency(Optional.of(new LatencyCurve(7, List.of(new LatencyCurve.Point(99.9, 12))))),
                new Assignment(
                        String.class,
                        "id",
                        "half a pair: " + (char) 0xD83D,
                        Map.of("a", ""),
                        Map.of("long", "x".repeat(70_000)),
                        Map.of()),
                new CountRequest(List.of(new CallPattern("Type", "method*")), Optional.of(calls), Optional.of(5), 2),
                new WorkSample(
                        calls,
                        Map.of("work", 2.5),
                        new CallGraph(List.of(call), true),
                        List.of("c"),
                        List.of(),
                        new WorkSample.Fall(0.5, false),
                        true,
                        Optional.empty()),
                new WireFiles.Watched(
                        Set.of(new TripWire(TripWire.Trigger.FILE, "file")),
                        Set.of(new TripWire(TripWire.Trigger.LOAD, "added")),
                        Set.of("classes"),
                        Set.of("shop/Cart"),
                        Optional.of(new WireFiles.Trees("top", "checkout", 1))));
    }

    @ParameterizedTest
    @MethodSource("messages")
    void aMessageIsReadWholeAsItWasWritten(Record message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new Encoder(bytes).send(message);

        Decoder in = new Decoder(new ByteArrayInputStream(bytes.toByteArray()));

        assertThat(in.read(message.getClass())).isEqualTo(message);
        assertThat(in.hasMore()).isFalse();
    }
}
