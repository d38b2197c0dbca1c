package io.perfscenario.internal.protocol;

import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes values in the one format that the JVMs exchange, for a {@link Decoder}. It writes no types or names, since both
 * ends run the same jar and the reader knows what to expect. A record is its components in order, so a reader may take
 * as a record what was written as separate values.
 */
public final class Encoder {
    private final DataOutputStream out;

    public Encoder(OutputStream stream) {
        out = new DataOutputStream(new BufferedOutputStream(stream));
    }

    public static void writeFile(Path file, Record value) throws IOException {
        try (OutputStream stream = Files.newOutputStream(file)) {
            new Encoder(stream).send(value);
        }
    }

    /** Writes the values and flushes. It links no lambda, so that a hook inside the JDK may call it. */
    public void send(Object... values) throws IOException {
        for (Object value : values) {
            write(value);
        }
        out.flush();
    }

    @SuppressWarnings("EnumOrdinal") // Both ends run the same jar.
    private void write(Object value) throws IOException {
        if (value instanceof Long || value instanceof Integer) {
            out.writeLong(((Number) value).longValue());
        } else if (value instanceof Enum<?> constant) {
            out.writeByte(constant.ordinal());
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof Double number) {
            out.writeDouble(number);
        } else if (value instanceof String text) {
            write(bytesOf(text));
        } else if (value instanceof byte[] bytes) {
            out.writeInt(bytes.length);
            out.write(bytes);
        } else if (value instanceof Optional<?> optional) {
            write(optional.isPresent() ? List.of(optional.get()) : List.of());
        } else if (value instanceof Collection<?> elements) {
            out.writeInt(elements.size());
            writeEach(elements);
        } else if (value instanceof Map<?, ?> map) {
            write(map.keySet());
            writeEach(map.values());
        } else {
            writeEach(componentsOf((Record) value));
        }
    }

    private void writeEach(Collection<?> values) throws IOException {
        for (Object value : values) {
            write(value);
        }
    }

    /** UTF-16, but a charset would replace half a surrogate pair, which a test's argument may hold. */
    private static byte[] bytesOf(String text) {
        char[] chars = text.toCharArray();
        byte[] bytes = new byte[2 * chars.length];
        for (int i = 0; i < chars.length; i++) {
            bytes[2 * i] = (byte) (chars[i] >> 8);
            bytes[2 * i + 1] = (byte) chars[i];
        }
        return bytes;
    }

    /**
     * The records that a timed fork sends again and again are taken apart by hand. Reflection would generate classes
     * for them and keep the JIT compiler busy, and the warm-up waits for that compiler to be idle.
     */
    private static List<?> componentsOf(Record value) throws IOException {
        if (value instanceof Worker.Turn turn) {
            return List.of(turn.calls(), turn.elapsedNanos(), turn.jitMillis(), turn.complete());
        } else if (value instanceof ProbeSample probe) {
            return List.of(probe.calls(), probe.nanos(), probe.cpuNanos());
        } else if (value instanceof Run run) {
            return List.of(
                    run.calls(),
                    run.nanos(),
                    run.threadCpuNanos(),
                    run.queuedNanos(),
                    run.processCpuNanos(),
                    run.allocatedBytes(),
                    run.gcCount(),
                    run.gcMillis(),
                    run.counters(),
                    run.childCpuNanos(),
                    run.awaitedNanos());
        }
        List<Object> components = new ArrayList<>();
        try {
            for (RecordComponent component : Decoder.COMPONENTS.get(value.getClass())) {
                components.add(component.getAccessor().invoke(value));
            }
        } catch (ReflectiveOperationException e) {
            throw new IOException("Cannot write a " + value.getClass().getName(), e);
        }
        return components;
    }
}
