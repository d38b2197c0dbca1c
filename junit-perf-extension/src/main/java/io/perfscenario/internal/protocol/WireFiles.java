package io.perfscenario.internal.protocol;

import io.perfscenario.internal.result.Difference;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The two files in a fork's folder: the wires that it is to set, and its log of what it has met. */
@SuppressWarnings("EnumOrdinal") // Both ends run this one version of the extension.
public final class WireFiles {
    private static final String WIRES = "wires";
    private static final String TRIPS = "trips";
    private static final int NO_LINE = -1;

    private final OutputStream log;

    /** The class path's entries are real paths. */
    public record Watched(Set<TripWire> wires, Set<String> classPath) {}

    /** Starts the log. Unlike a channel, this stream stays open when a thread that writes is interrupted. */
    public WireFiles(Path folder) throws IOException {
        log = new FileOutputStream(folder.resolve(TRIPS).toFile());
    }

    public static void write(Path folder, Watched watched) throws IOException {
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(folder.resolve(WIRES))))) {
            out.writeInt(watched.wires().size());
            for (TripWire wire : watched.wires()) {
                write(out, wire);
            }
            out.writeInt(watched.classPath().size());
            for (String entry : watched.classPath()) {
                out.writeUTF(entry);
            }
        }
    }

    public static Watched read(Path folder) throws IOException {
        DataInputStream in = open(folder.resolve(WIRES));
        Watched watched = new Watched(new HashSet<>(), new HashSet<>());
        for (int left = in.readInt(); left > 0; left--) {
            watched.wires().add(readWire(in));
        }
        for (int left = in.readInt(); left > 0; left--) {
            watched.classPath().add(in.readUTF());
        }
        return watched;
    }

    public void log(TripWire tripped) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(entry)) {
            out.writeBoolean(true);
            write(out, tripped);
            entry.writeTo(log);
        } catch (IOException e) {
            halt();
        }
    }

    public void log(Difference doubt) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(entry)) {
            out.writeBoolean(false);
            out.writeByte(doubt.kind().ordinal());
            out.writeUTF(doubt.name());
            out.writeUTF(doubt.file().orElse(""));
            out.writeInt(doubt.line().orElse(NO_LINE));
            entry.writeTo(log);
        } catch (IOException e) {
            halt();
        }
    }

    /** The scenario might catch an exception, and then pass for one that met nothing. */
    private static void halt() {
        Runtime.getRuntime().halt(1);
    }

    public static boolean hasTrips(Path folder) {
        return folder.resolve(TRIPS).toFile().length() > 0;
    }

    /** Throws if there is no log, since the fork was then not watched. */
    public static List<Difference> readTrips(Path folder, Function<TripWire, Difference> meaning) throws IOException {
        List<Difference> met = new ArrayList<>();
        DataInputStream in = open(folder.resolve(TRIPS));
        while (in.available() > 0) {
            met.add(
                    in.readBoolean()
                            ? meaning.apply(readWire(in))
                            : new Difference(
                                    Difference.Kind.values()[in.readByte()],
                                    in.readUTF(),
                                    Optional.of(in.readUTF()).filter(file -> !file.isEmpty()),
                                    Optional.of(in.readInt()).filter(line -> line != NO_LINE)));
        }
        return met;
    }

    private static DataInputStream open(Path file) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)));
    }

    private static void write(DataOutputStream out, TripWire wire) throws IOException {
        out.writeByte(wire.trigger().ordinal());
        out.writeUTF(wire.key());
    }

    private static TripWire readWire(DataInputStream in) throws IOException {
        return new TripWire(TripWire.Trigger.values()[in.readByte()], in.readUTF());
    }
}
