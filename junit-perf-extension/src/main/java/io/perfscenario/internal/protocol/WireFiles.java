package io.perfscenario.internal.protocol;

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

/** The two files in a watching agent's folder: the wires that it is to set, and the log of what has been met. */
public final class WireFiles {
    private static final String WIRES = "wires";
    private static final String TRIPS = "trips";

    private final OutputStream log;

    /** The class path's entries are real paths. */
    public record Watched(Set<TripWire> wires, Set<String> classPath, Optional<Trees> trees) {}

    /** The real paths of the work tree and the base's checkout, and when the test's JVM started. */
    public record Trees(String top, String checkout, long testsStarted) {}

    /**
     * Opens the log, to which a fork and its set-up JVM both append. Unlike a channel, this stream stays open when a
     * thread that writes is interrupted.
     */
    public WireFiles(Path folder) throws IOException {
        log = new FileOutputStream(folder.resolve(TRIPS).toFile(), true);
        // Loading the encoder from within an event might need the class that the event is about.
        new Encoder(OutputStream.nullOutputStream()).send("", Optional.of(0));
    }

    public static void write(Path folder, Watched watched) throws IOException {
        Encoder.writeFile(folder.resolve(WIRES), watched);
    }

    public static Watched read(Path folder) throws IOException {
        return Decoder.readFile(folder.resolve(WIRES), Watched.class);
    }

    public void log(TripWire tripped) {
        append(true, tripped.trigger(), tripped.key());
    }

    public void log(Difference doubt) {
        append(false, doubt.kind(), doubt.name(), doubt.file(), doubt.line());
    }

    /** Takes a record's components, since reflection is an event too. One write keeps the entry in one piece. */
    private void append(Object... values) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        try {
            new Encoder(entry).send(values);
            entry.writeTo(log);
        } catch (IOException e) {
            // The scenario might catch an exception, and then pass for one that met nothing.
            Runtime.getRuntime().halt(1);
        }
    }

    public static boolean hasTrips(Path folder) {
        return folder.resolve(TRIPS).toFile().length() > 0;
    }

    /** Throws if there is no log, since the fork was then not watched. */
    public static List<Difference> readTrips(Path folder, Function<TripWire, Difference> meaning) throws IOException {
        List<Difference> met = new ArrayList<>();
        Decoder in = new Decoder(new ByteArrayInputStream(Files.readAllBytes(folder.resolve(TRIPS))));
        while (in.hasMore()) {
            met.add(in.read(Boolean.class) ? meaning.apply(in.read(TripWire.class)) : in.read(Difference.class));
        }
        return met;
    }
}
