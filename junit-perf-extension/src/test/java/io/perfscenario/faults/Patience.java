package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for what must happen, for as long as other builds may keep the machine's lock. */
final class Patience {
    private Patience() {}

    static void until(String event, BooleanSupplier happened) throws InterruptedException {
        until(event, Duration.ofMinutes(10), happened);
    }

    static void until(String event, Duration limit, BooleanSupplier happened) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!happened.getAsBoolean()) {
            assertThat(deadline - System.nanoTime())
                    .as("time left until %s", event)
                    .isPositive();
            Thread.sleep(10);
        }
    }
}
