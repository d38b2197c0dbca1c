package io.perfscenario.examples;

import io.perfscenario.AfterScenario;
import io.perfscenario.BeforeIteration;
import io.perfscenario.BeforeScenario;
import io.perfscenario.PerfScenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Work that must not be timed. */
class HooksPerfTest {

    static Path file;
    List<String> loaded;
    String[] unsorted;

    @BeforeScenario
    static void writeWords() throws IOException {
        file = Files.write(Files.createTempFile("words", ".txt"), WordIndex.sampleWords(5_000));
        System.setProperty("words.file", file.toString());
    }

    @BeforeEach
    void loadWords() throws IOException {
        loaded = Files.readAllLines(Path.of(System.getProperty("words.file")));
    }

    @BeforeIteration
    void unsort() {
        unsorted = loaded.toArray(String[]::new);
    }

    @PerfScenario
    void sort() {
        Arrays.sort(unsorted);
    }

    @AfterScenario
    static void deleteWords() throws IOException {
        Files.delete(file);
    }
}
