package io.perfscenario.derby;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.derby.drda.NetworkServerControl;

/**
 * Serves {@link SingleRecords} on a free loopback port and prints the URL. When its standard input ends, it deletes
 * the database and exits, so it cannot outlive the JVM that started it.
 */
final class NetworkServerMain {
    private static final String HOST = "127.0.0.1";
    private static final int PORTS_TO_TRY = 3;
    private static final int PINGS = 100;

    private NetworkServerMain() {}

    public static void main(String[] args) throws Exception {
        Path home = Files.createTempDirectory("derby-server");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(home)));
        System.setProperty("derby.system.home", home.toString());
        // A name of its own, so that no other server could answer to this URL.
        String name = home.getFileName().toString();
        try (EmbeddedDatabase database = new EmbeddedDatabase(home.resolve(name))) {
            SingleRecords.load(database.session());
            System.out.println("jdbc:derby://" + HOST + ":" + listen() + "/" + name);
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (Exception | LinkageError e) {
            // Derby's own threads must not keep this JVM alive.
            System.err.println(e);
            System.exit(1);
        }
        System.exit(0);
    }

    /** Derby cannot listen on port 0, and a port that was free a moment ago may be taken. */
    private static int listen() throws Exception {
        InetAddress loopback = InetAddress.getAllByName(HOST)[0];
        for (int attempt = 0; attempt < PORTS_TO_TRY; attempt++) {
            int port;
            try (ServerSocket free = new ServerSocket(0, 1, loopback)) {
                port = free.getLocalPort();
            }
            NetworkServerControl server = new NetworkServerControl(loopback, port);
            server.start(null);
            if (answers(server)) {
                return port;
            }
        }
        throw new IOException("No answer on any of " + PORTS_TO_TRY + " free ports");
    }

    private static boolean answers(NetworkServerControl server) throws InterruptedException {
        for (int ping = 0; ping < PINGS; ping++) {
            try {
                server.ping();
                return true;
            } catch (Exception notYet) {
                Thread.sleep(100);
            }
        }
        return false;
    }

    private static void delete(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
