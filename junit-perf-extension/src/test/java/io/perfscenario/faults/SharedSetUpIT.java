package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.ScenarioKit;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedSetUpIT {
    @TempDir
    Path folder;

    @AfterEach
    void leavesNothing() {
        Traces.assertNoneOfThisJvm();
    }

    @Test
    void aPortTakenInBeforeAllPointsToBeforeScenario() {
        assertThat(new ScenarioKit(folder)
                        .property("fixture.port", 0)
                        .run(PortCase.class)
                        .failure())
                .hasMessageContainingAll("BindException", "@BeforeAll", "@BeforeScenario")
                .hasCauseInstanceOf(BindException.class);
    }

    @Test
    void aLockThatIsRefusedPointsToBeforeScenario() {
        ScenarioKit kit = new ScenarioKit(folder).property("fixture.lock", folder.resolve("db.lck"));

        assertThat(kit.run(LockCase.class).failure()).hasMessageContainingAll("database is locked", "@BeforeScenario");
    }

    @Test
    void aLockThatIsWaitedForPointsToBeforeScenario() {
        ScenarioKit kit = new ScenarioKit(folder).property("fixture.lock", folder.resolve("db.lck"));

        assertThat(kit.property("fixture.waits", true)
                        .with("perf.timeout", "10s")
                        .run(LockCase.class)
                        .failure())
                .hasMessageContainingAll("waiting for a lock", "@BeforeScenario", "LockCase.open");
    }

    static class PortCase {
        private static ServerSocket server;

        /** The first JVM picks a free port, which is then fixed for the forks. */
        @BeforeAll
        static void listen() throws IOException {
            server = new ServerSocket(Integer.getInteger("fixture.port"), 1, InetAddress.getLoopbackAddress());
            System.setProperty("fixture.port", String.valueOf(server.getLocalPort()));
        }

        @AfterAll
        static void close() throws IOException {
            if (server != null) {
                server.close();
            }
        }

        @Brief
        void serves() {}
    }

    static class LockCase {
        private static FileChannel database;

        @BeforeAll
        static void open() throws IOException {
            database = FileChannel.open(
                    Path.of(System.getProperty("fixture.lock")), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if ((Boolean.getBoolean("fixture.waits") ? database.lock() : database.tryLock()) == null) {
                throw new IOException("The database is locked");
            }
        }

        @AfterAll
        static void close() throws IOException {
            database.close();
        }

        @Brief
        void queries() {}
    }
}
