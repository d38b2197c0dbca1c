package io.perfscenario.internal.fork;

import io.perfscenario.internal.fork.agent.Agent;
import io.perfscenario.internal.fork.count.CountingDriver;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.FlightRecording;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.Handshake;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.Message;
import io.perfscenario.internal.protocol.SetUpState;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.protocol.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fork's assignments, each from the scenario's set-up to its outcome. */
public final class ForkJob {
    private static volatile @Nullable ForkJob current;

    private final LauncherConnection launcher;
    private final Path scratch;
    private Assignment assignment;
    private boolean served;
    private boolean waitsForNext;
    private int assignments;
    private @Nullable Throwable servingFailure;
    private @Nullable Throwable failure;
    private Message failedStage = Message.TEST_FAILED;

    ForkJob(Assignment assignment, LauncherConnection launcher, Path scratch) {
        this.assignment = assignment;
        this.launcher = launcher;
        this.scratch = scratch;
    }

    /** Present only in a fork. */
    public static Optional<ForkJob> current() {
        return Optional.ofNullable(current);
    }

    public Assignment assignment() {
        return assignment;
    }

    /** True once the front end has got as far as the scenario. */
    public boolean hasServed() {
        return served;
    }

    void run() {
        current = this;
        setProperties();
        try {
            int sought;
            do {
                sought = assignments;
                Class.forName(assignment.frontEnd())
                        .asSubclass(FrontEnd.class)
                        .getConstructor()
                        .newInstance()
                        .run(this);
                awaitNext();
            } while (failure == null && !served && assignments != sought);
        } catch (Throwable thrown) {
            fail(Message.TEST_FAILED, thrown);
        }
        // Another extension may have swallowed it, and the launching JVM would take the outcome for an answer.
        if (servingFailure != null) {
            fail(Message.TEST_FAILED, servingFailure);
        }
    }

    private void setProperties() {
        assignment.properties().forEach(System.getProperties()::putIfAbsent);
        System.getProperties().putAll(assignment.overrides());
    }

    /**
     * If the fork was told to wait after its scenario, it takes the next assignment here, or the order to finish. A
     * front end that calls this can serve that assignment with the set-up that both share still in place.
     */
    public void awaitNext() {
        if (!waitsForNext || failure != null || servingFailure != null) {
            return;
        }
        waitsForNext = false;
        try {
            launcher.answer(Leftovers.areFew());
            if (launcher.await(Message.class) == Message.NEXT) {
                assignment = launcher.await(Assignment.class);
                served = false;
                assignments++;
                if (assignment.job() == Assignment.Job.WATCH) {
                    Agent.running().rewriter().nextScenario();
                }
                setProperties();
            }
        } catch (IOException launcherIsGone) {
            fail(Message.TEST_FAILED, launcherIsGone);
        }
    }

    /** The first failure becomes the job's outcome. */
    public void fail(Message stage, Throwable thrown) {
        if (failure == null) {
            failedStage = stage;
            failure = thrown;
        }
    }

    void sendOutcome() throws IOException {
        if (failure != null) {
            launcher.fail(failedStage, failure);
        } else {
            launcher.reply(served ? Message.ANSWER : Message.NOT_FOUND);
        }
    }

    /** Says what the set-up has left behind, and waits until the forks no longer need it. */
    public void hold(SetUpState state) throws IOException {
        ready();
        launcher.answer(state);
        launcher.await(Message.class);
    }

    /** Says that the fork is ready, and calls the scenario as the launching JVM says until told to finish. */
    public void serve(BoundScenario subject) throws Throwable {
        try {
            if (assignment.job() == Assignment.Job.COUNT) {
                count(subject);
            } else {
                takeTurns(subject);
            }
        } catch (Throwable thrown) {
            servingFailure = UserFailure.unwrap(thrown);
            throw servingFailure;
        }
    }

    private void ready() throws IOException {
        served = true;
        launcher.answer(Jvm.current());
    }

    private void count(BoundScenario subject) throws Throwable {
        ready();
        CountRequest request = launcher.await(CountRequest.class);
        launcher.answer(CountingDriver.count(subject, assignment.workload(), request, launcher::answer));
        waitsForNext = launcher.await(Message.class) == Message.FINISH_AND_WAIT;
    }

    @SuppressWarnings("try")
    private void takeTurns(BoundScenario subject) throws IOException {
        try (LocalWorker worker = new LocalWorker(subject, assignment.workload());
                FlightRecording recording = assignment.job() == Assignment.Job.PROFILE
                        ? new FlightRecording(scratch.resolve(Handshake.RECORDING_FILE))
                        : null) {
            ready();
            Message order = launcher.await(Message.class);
            while (order != Message.FINISH && order != Message.FINISH_AND_WAIT) {
                obey(order, worker);
                order = launcher.await(Message.class);
            }
            waitsForNext = order == Message.FINISH_AND_WAIT;
        }
    }

    private void obey(Message order, Worker worker) throws IOException {
        switch (order) {
            case BEGIN_RUN -> {
                worker.beginRun(launcher.await(Long.class));
                launcher.reply(Message.ANSWER);
            }
            case END_WARMUP -> {
                worker.endWarmup();
                launcher.reply(Message.ANSWER);
            }
            case TURN -> launcher.answer(worker.turn(launcher.await(Long.class)));
            case END_RUN -> launcher.answer(worker.endRun());
            case PROBE -> launcher.answer(worker.probe(launcher.await(Long.class)));
            case LATENCY -> launcher.answer(new Message.Latency(worker.latency()));
            default -> throw new IOException("Not an order: " + order);
        }
    }
}
