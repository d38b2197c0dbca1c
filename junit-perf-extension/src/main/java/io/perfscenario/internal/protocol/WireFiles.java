package io.perfscenario.internal.protocol;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.result.Difference;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The files in a watching agent's folder: the wires that it is to set, and the logs of what has been met. Additions have
 * a log of their own, so that the size of the other tells whether the fork may go on.
 */
public final class WireFiles {
    private static final String WIRES = "wires";
    private static final String TRIPS = "trips";
    private static final String ADDITIONS = "additions";
    private static final String MAIN_CODE = "main-code";

    private final OutputStream trips;
    private final OutputStream additions;
    private final OutputStream mainCode;

    /**
     * The additions are those of the wires that stand only for added code. The class path's entries are real paths, and
     * the main classes have internal names.
     */
    public record Watched(
            Set<TripWire> wires,
            Set<TripWire> additions,
            Set<String> classPath,
            Set<String> mainClasses,
            Optional<Trees> trees) {}

    /** The real paths of the work tree and the base's checkout, and when the test's JVM started. */
    public record Trees(String top, String checkout, long testsStarted) {}

    /**
     * Opens the logs, to which a fork and its set-up JVM both append. Unlike a channel, a stream stays open when a
     * thread that writes is interrupted.
     */
    public WireFiles(Path folder) throws IOException {
        trips = new FileOutputStream(folder.resolve(TRIPS).toFile(), true);
        additions = new FileOutputStream(folder.resolve(ADDITIONS).toFile(), true);
        mainCode = new FileOutputStream(folder.resolve(MAIN_CODE).toFile(), true);
        // Loading the encoder from within an event might need the class that the event is about.
        new Encoder(OutputStream.nullOutputStream()).send("", Optional.of(0));
    }

    public static void write(Path folder, Watched watched) throws IOException {
        Encoder.writeFile(folder.resolve(WIRES), watched);
    }

    public static Watched read(Path folder) throws IOException {
        return Decoder.readFile(folder.resolve(WIRES), Watched.class);
    }

    public void log(TripWire tripped, boolean isAddition) {
        append(isAddition ? additions : trips, true, tripped.trigger(), tripped.key());
    }

    public void log(Difference doubt) {
        append(trips, false, doubt.kind(), doubt.name(), doubt.file(), doubt.line(), doubt.library(), doubt.keys());
    }

    public void logMainCode() {
        append(mainCode, true);
    }

    /** Takes a record's components, since reflection is an event too. One write keeps the entry in one piece. */
    private static void append(OutputStream log, Object... values) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        try {
            new Encoder(entry).send(values);
            entry.writeTo(log);
        } catch (IOException e) {
            // The scenario might catch an exception, and then pass for one that met nothing.
            Runtime.getRuntime().halt(1);
        }
    }

    /** For another scenario. Additions stay, since what a framework has made of them serves that too. */
    public static void clear(Path folder) {
        for (String log : List.of(TRIPS, MAIN_CODE)) {
            Io.get(() -> Files.write(folder.resolve(log), new byte[0]));
        }
    }

    public static boolean hasMainCode(Path folder) {
        return folder.resolve(MAIN_CODE).toFile().length() > 0;
    }

    /** Leaves out additions. */
    public static boolean hasTrips(Path folder) {
        return folder.resolve(TRIPS).toFile().length() > 0;
    }

    /** Throws if there is no log, since the fork was then not watched. */
    public static List<Difference> readTrips(Path folder, Function<TripWire, Difference> meaning) throws IOException {
        List<Difference> met = new ArrayList<>();
        for (String log : List.of(TRIPS, ADDITIONS)) {
            Decoder in = new Decoder(new ByteArrayInputStream(Files.readAllBytes(folder.resolve(log))));
            while (in.hasMore()) {
                met.add(in.read(Boolean.class) ? meaning.apply(in.read(TripWire.class)) : in.read(Difference.class));
            }
        }
        return met;
    }
}
