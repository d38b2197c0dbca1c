package io.perfscenario.internal.protocol;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Optional;
import org.opentest4j.TestAbortedException;

/** Takes a throwable from a fork to the launching JVM with its own type, message and stack. */
public final class Throwables {
    private static final int MAX_CAUSES = 20;

    private Throwables() {}

    /** Sends it as it is and as a plain copy, since not every throwable can be serialized or loaded again. */
    public static void send(Encoder out, Message stage, Throwable thrown) throws IOException {
        byte[] original;
        try {
            original = serialize(thrown);
        } catch (IOException | RuntimeException notSerializable) {
            original = new byte[0];
        }
        out.send(stage, original, serialize(copy(thrown, MAX_CAUSES)));
    }

    /** Reads the throwable that follows the stage. */
    public static Throwable read(Decoder in) throws IOException {
        byte[] original = in.read(byte[].class);
        byte[] copy = in.read(byte[].class);
        return deserialize(original)
                .or(() -> deserialize(copy))
                .orElseThrow(() -> new IOException("The fork sent a failure that cannot be read"));
    }

    private static Throwable copy(Throwable thrown, int causesLeft) {
        Throwable copy;
        if (thrown instanceof TestAbortedException) {
            copy = new TestAbortedException(thrown.getMessage());
        } else {
            copy = thrown instanceof AssertionError
                    ? new AssertionError(thrown.toString())
                    : new RuntimeException(thrown.toString());
            if (thrown.getCause() != null && causesLeft > 0) {
                copy.initCause(copy(thrown.getCause(), causesLeft - 1));
            }
        }
        copy.setStackTrace(thrown.getStackTrace());
        return copy;
    }

    private static byte[] serialize(Throwable thrown) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(thrown);
        }
        return bytes.toByteArray();
    }

    private static Optional<Throwable> deserialize(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return Optional.of((Throwable) in.readObject());
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError unreadable) {
            return Optional.empty();
        }
    }
}
