package io.perfscenario.internal.protocol;

import io.perfscenario.internal.stats.LatencyCurve;
import java.util.Optional;

/** The launching JVM's orders, and the kinds of reply that a fork gives. */
public enum Message {
    BEGIN_RUN,
    TURN,
    END_RUN,
    PROBE,
    END_WARMUP,
    LATENCY,
    FINISH,
    /** Like {@link #FINISH}, but the fork answers whether it is fit for another scenario, and waits. */
    FINISH_AND_WAIT,
    /** To a fork that waits: its next {@link Assignment} follows. */
    NEXT,

    /** What was asked for follows. */
    ANSWER,
    /** A throwable from the test follows. */
    TEST_FAILED,
    /** A throwable from the test's class, such as from {@code @BeforeAll}, follows. */
    CLASS_FAILED,
    /** This build has no such scenario. */
    NOT_FOUND;

    /** The answer to an order that asks for nothing. It is empty, so {@link #ANSWER} alone says it. */
    public record Done() {}

    /** The answer to {@link #LATENCY}. */
    public record Latency(Optional<LatencyCurve> curve) {}
}
