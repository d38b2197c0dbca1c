package io.perfscenario.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.util.Locale;

/**
 * What a fork reads first, from its standard input, which no other process sees. The fork listens on no port: it
 * connects to the launching JVM on the loopback address and proves itself with the secret, twice. The first connection
 * is for its watchdog, and the second for the {@link Message}s. Standard input cannot serve the watchdog: on Windows, a
 * thread that waits on it blocks the loading of native libraries.
 *
 * @param scratch the fork's folder for temporary files, which it removes if the launching JVM dies
 */
public record Handshake(int port, String secret, String scratch) {

    /** To the watchdog, first: the connection is accepted, and the second may follow. */
    public static final int WELCOME = 'W';

    /** To the watchdog: a request to print every thread's stack and halt. */
    public static final int DUMP_AND_HALT = 'D';

    /** To the watchdog: the fork's last message has been read, so it may exit. */
    public static final int GOODBYE = 'G';

    /** In the scratch folder: the stacks that {@link #DUMP_AND_HALT} asked for. */
    public static final String STACKS_FILE = "stacks.txt";

    /** In the scratch folder: the flight recording of a fork that was profiled. */
    public static final String RECORDING_FILE = "profile.jfr";

    /** Spelt out, because the two JVMs may differ on whether they prefer IPv6. */
    public static InetAddress loopback() throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    /** The environment variable that the fork has, and that marks every process that it starts. */
    public String marker() {
        return new File(scratch).getName().toUpperCase(Locale.ROOT).replace('-', '_');
    }

    /** Connects to the launching JVM. */
    public Socket call() throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        socket.connect(new InetSocketAddress(loopback(), port));
        socket.getOutputStream().write(secret.getBytes(UTF_8));
        return socket;
    }
}
