package io.perfscenario.internal.fork.worker;

import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Handshake;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.Message;
import io.perfscenario.internal.protocol.SetUpState;
import io.perfscenario.internal.protocol.Throwables;
import io.perfscenario.internal.protocol.Wire;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.LatencyCurve;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A fork's connection to the JVM that launched it. */
public final class LauncherConnection {
    private final Watchdog watchdog;
    private final Deadlocks deadlocks;
    private final Wire wire;
    private final Path scratch;
    private final Assignment assignment;
    private boolean served;

    private LauncherConnection(Watchdog watchdog, Wire wire, Path scratch) throws IOException {
        this.watchdog = watchdog;
        this.wire = wire;
        this.scratch = scratch;
        assignment = wire.readAssignment();
        deadlocks = Deadlocks.watch(watchdog::abandon);
    }

    /** Reads all of standard input, so that the scenario finds it empty, and connects. */
    public static LauncherConnection connect() throws IOException {
        Handshake handshake = Handshake.readFrom(new FileInputStream(FileDescriptor.in));
        Watchdog watchdog = new Watchdog(handshake);
        try {
            watchdog.start();
            return new LauncherConnection(watchdog, new Wire(handshake.call()), Path.of(handshake.scratch()));
        } catch (IOException e) {
            e.printStackTrace();
            watchdog.abandon();
            throw e;
        }
    }

    public Assignment assignment() {
        return assignment;
    }

    /** Whether the test got as far as the scenario. */
    public boolean hasServed() {
        return served;
    }

    /** Says that the fork is ready, and does as it is told until told to finish. */
    @SuppressWarnings("try")
    public void serve(Worker worker) throws IOException {
        try (FlightRecording recording = assignment.job() == Assignment.Job.PROFILE
                ? new FlightRecording(scratch.resolve(Handshake.RECORDING_FILE))
                : null) {
            served = true;
            wire.write(Message.ANSWER).write(Jvm.current());
            for (Message order = nextOrder(); order != Message.FINISH; order = nextOrder()) {
                obey(order, worker);
            }
        }
    }

    /** Says what the set-up has left behind, and waits until the forks no longer need it. */
    public void hold(SetUpState state) throws IOException {
        served = true;
        wire.write(Message.ANSWER).write(state);
        nextOrder();
    }

    /** Sends the last answer first. */
    private Message nextOrder() throws IOException {
        try {
            deadlocks.stepEnded();
            wire.flush();
            Message order = wire.readMessage();
            deadlocks.stepBegan();
            return order;
        } catch (IOException launcherIsGone) {
            watchdog.abandon();
            throw launcherIsGone;
        }
    }

    private void obey(Message order, Worker worker) throws IOException {
        switch (order) {
            case BEGIN_RUN -> {
                worker.beginRun(wire.readLong());
                wire.write(Message.ANSWER);
            }
            case TURN -> {
                Worker.Turn turn = worker.turn(wire.readLong());
                wire.write(Message.ANSWER).write(turn);
            }
            case END_RUN -> {
                Run run = worker.endRun();
                wire.write(Message.ANSWER).write(run);
            }
            case PROBE -> {
                ProbeSample probe = worker.probe(wire.readLong());
                wire.write(Message.ANSWER).write(probe);
            }
            case END_WARMUP -> {
                worker.endWarmup();
                wire.write(Message.ANSWER);
            }
            case LATENCY -> {
                Optional<LatencyCurve> latency = worker.latency();
                wire.write(Message.ANSWER).write(latency);
            }
            default -> throw new IOException("Not an order: " + order);
        }
    }

    /** Says how the test ended, and exits. */
    public void leave(Message outcome, Optional<Throwable> thrown) {
        try {
            wire.write(outcome);
            if (thrown.isPresent()) {
                Throwables.write(wire, thrown.get());
            }
            watchdog.expectGoodbye();
            wire.flush();
        } catch (IOException launcherIsGone) {
            watchdog.abandon();
        }
        watchdog.leave();
    }
}
