package io.perfscenario.internal.fork;

import io.perfscenario.internal.protocol.Decoder;
import io.perfscenario.internal.protocol.Encoder;
import io.perfscenario.internal.protocol.Message;
import io.perfscenario.internal.protocol.Throwables;
import java.io.IOException;
import java.net.Socket;

/** A fork's connection to the JVM that launched it. */
final class LauncherConnection {
    private final Decoder in;
    private final Encoder out;
    private final Watchdog watchdog;
    private final Deadlocks deadlocks;

    LauncherConnection(Socket socket, Watchdog watchdog) throws IOException {
        socket.setTcpNoDelay(true);
        in = new Decoder(socket.getInputStream());
        out = new Encoder(socket.getOutputStream());
        this.watchdog = watchdog;
        deadlocks = Deadlocks.watch(watchdog::abandon);
    }

    /** Waits for the launching JVM's next value, and halts if that JVM is gone. */
    <T> T await(Class<T> type) throws IOException {
        deadlocks.stepEnded();
        try {
            return in.read(type);
        } catch (IOException launcherIsGone) {
            watchdog.abandon();
            throw launcherIsGone;
        } finally {
            deadlocks.stepBegan();
        }
    }

    void answer(Object value) throws IOException {
        out.send(Message.ANSWER, value);
    }

    /** For a reply that no value follows. */
    void reply(Message message) throws IOException {
        out.send(message);
    }

    void fail(Message stage, Throwable thrown) throws IOException {
        Throwables.send(out, stage, thrown);
    }
}
