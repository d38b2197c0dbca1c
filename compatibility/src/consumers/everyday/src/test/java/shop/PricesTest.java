package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.perfscenario.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;

class PricesTest {
    private final Prices prices = new Prices();

    @BeforeEach
    void inTheFork() throws IOException {
        Files.writeString(Path.of("forks.log"), "fork\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        assertEquals("correct-horse-battery", System.getProperty("shop.password"));
        assertFalse(Arrays.toString(Prices.class.getDeclaredMethods()).contains("jacoco"), "instrumented");
        assertLoadedFrom("gson-2.2.4.jar", com.google.gson.Gson.class);
        assertLoadedFrom("commons-math3-3.0.jar", org.apache.commons.math3.stat.StatUtils.class);
        assertLoadedFrom("HdrHistogram-2.1.4.jar", org.HdrHistogram.Histogram.class);
        assertLoadedFrom("jmustache-1.8.jar", com.samskivert.mustache.Mustache.class);
    }

    @Gated
    void table(Sink sink) {
        sink.consume(prices.table());
    }

    private static void assertLoadedFrom(String jar, Class<?> type) {
        String source = type.getProtectionDomain().getCodeSource().getLocation().toString();
        assertTrue(source.endsWith(jar), source);
    }
}
