package io.perfscenario.internal.fork;

import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Decoder;
import io.perfscenario.internal.protocol.Handshake;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;

/** The main class of a fork, and the owner of all that lasts as long as the JVM: its connection and its watchdog. */
public final class ForkMain {
    private ForkMain() {}

    /** Reads all of standard input, so that the scenario finds it empty. */
    public static void main(String[] args) throws IOException {
        Handshake handshake = new Decoder(new FileInputStream(FileDescriptor.in)).read(Handshake.class);
        Watchdog watchdog = new Watchdog(handshake);
        try {
            watchdog.start();
            LauncherConnection launcher = new LauncherConnection(handshake.call(), watchdog);
            ForkJob job = new ForkJob(launcher.await(Assignment.class), launcher, Path.of(handshake.scratch()));
            job.run();
            watchdog.expectGoodbye();
            job.sendOutcome();
        } catch (IOException launcherIsGone) {
            launcherIsGone.printStackTrace();
            watchdog.abandon();
        }
        watchdog.leave();
    }
}
