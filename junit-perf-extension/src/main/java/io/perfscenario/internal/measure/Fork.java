package io.perfscenario.internal.measure;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Decoder;
import io.perfscenario.internal.protocol.Encoder;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.Message;
import io.perfscenario.internal.protocol.Throwables;
import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.LatencyCurve;
import io.perfscenario.internal.stats.ProbeSample;
import io.perfscenario.internal.stats.Run;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * Another JVM that runs a scenario. Whatever its job, it is assigned, becomes ready, takes orders and finishes,
 * once or for several scenarios, and is closed. Whatever goes wrong there comes out as a {@link SideFailure}.
 */
final class Fork implements Worker, AutoCloseable {
    private static final String OUT_OF_MEMORY = "a fork that ran out of memory";

    private final Side side;
    private final ForkProcess process;
    private final Duration timeout;
    private final long footprint;
    private final long started = System.nanoTime();
    private Duration startTime = Duration.ZERO;
    private @Nullable Socket socket;
    private @Nullable Encoder out;
    private @Nullable Decoder in;
    private @Nullable Jvm jvm;
    private boolean settingUp = true;
    private boolean setsUpBuild;
    private boolean ended;

    /** Starts the JVM, and does not wait for it. */
    Fork(Side side, List<String> jvmArgs, boolean logsClasses, Duration timeout) {
        this.side = side;
        this.timeout = timeout;
        footprint = JvmArguments.footprintOf(jvmArgs);
        process = ForkProcess.start(side, jvmArgs, logsClasses);
    }

    Side side() {
        return side;
    }

    ForkProcess process() {
        return process;
    }

    long footprint() {
        return footprint;
    }

    /** How long it took to be ready for its first scenario. */
    Duration startTime() {
        return startTime;
    }

    /** Known once the fork is ready. */
    Jvm jvm() {
        return Objects.requireNonNull(jvm);
    }

    /** Tells the fork what to run, without waiting for its set-up. */
    void assign(Assignment assignment) {
        setsUpBuild = assignment.job() == Assignment.Job.SET_UP;
        settingUp = true;
        if (socket != null) {
            tell(Message.NEXT, assignment);
            return;
        }
        try {
            socket = process.connect(timeout);
            socket.setSoTimeout((int) timeout.toMillis());
            socket.setTcpNoDelay(true);
            out = new Encoder(socket.getOutputStream());
            in = new Decoder(socket.getInputStream());
        } catch (IOException e) {
            throw lost(e);
        }
        tell(assignment);
    }

    /** Waits until the test's set-up has run. */
    void awaitReady() {
        jvm = answer(Jvm.class);
        settingUp = false;
        startTime = startTime.isZero() ? Duration.ofNanos(System.nanoTime() - started) : startTime;
        process.noteChildren();
    }

    @Override
    public void beginRun(long iterations) {
        tell(Message.BEGIN_RUN, iterations).answer(Message.Done.class);
    }

    @Override
    public Turn turn(long nanos) {
        return tell(Message.TURN, nanos).answer(Turn.class);
    }

    @Override
    public Run endRun() {
        return tell(Message.END_RUN).answer(Run.class);
    }

    @Override
    public ProbeSample probe(long nanos) {
        return tell(Message.PROBE, nanos).answer(ProbeSample.class);
    }

    @Override
    public void endWarmup() {
        tell(Message.END_WARMUP).answer(Message.Done.class);
        process.noteChildren();
    }

    @Override
    public Optional<LatencyCurve> latency() {
        return tell(Message.LATENCY).answer(Message.Latency.class).curve();
    }

    /** Lets the test's clean-up run, and waits for the fork's end. */
    void finish() {
        if (!ended) {
            cleanUp(Message.FINISH, Message.Done.class);
            ended = true;
            process.awaitExit();
        }
    }

    /** Lets the scenario's clean-up run. True if the fork can take another; either way it has yet to finish. */
    boolean finishAndWait() {
        return cleanUp(Message.FINISH_AND_WAIT, Boolean.class).orElse(false);
    }

    /** A failed assumption in clean-up ends the fork, and undoes no measurement. */
    private <T> Optional<T> cleanUp(Message order, Class<T> answer) {
        try {
            return Optional.of(tell(order).answer(answer));
        } catch (SideFailure failure) {
            if (!(failure.thrown() instanceof TestAbortedException)) {
                throw failure;
            }
            ended = true;
            return Optional.empty();
        }
    }

    /** Sends an order, and does not wait for the answer. */
    Fork tell(Object... order) {
        try {
            Objects.requireNonNull(out).send(order);
            return this;
        } catch (IOException e) {
            throw lost(e);
        }
    }

    <T> T answer(Class<T> type) {
        Decoder open = Objects.requireNonNull(in);
        try {
            Message reply = open.read(Message.class);
            if (reply == Message.ANSWER) {
                return open.read(type);
            }
            throw reply == Message.NOT_FOUND ? notFound() : failed(Throwables.read(open), reply);
        } catch (IOException e) {
            throw lost(e);
        }
    }

    private SideFailure notFound() {
        process.awaitExit();
        String message = "A fork of " + side.label() + " did not find the scenario. If it is parameterized, its"
                + " source must give the same arguments in every JVM." + process.outputTail();
        return new SideFailure(side, new PerfException(message), true);
    }

    private SideFailure failed(Throwable thrown, Message stage) {
        process.awaitExit();
        if (thrown instanceof OutOfMemoryError) {
            // JUnit would take this for the test JVM's own and stop the whole run.
            return new SideFailure(
                    side, new PerfException("A fork ran out of memory: " + thrown, thrown).as(OUT_OF_MEMORY), false);
        }
        String ifTaken = setsUpBuild && stage != Message.CLASS_FAILED
                ? FailureHints.SET_UP_FOR_EACH_BUILD
                : FailureHints.SHARED_SET_UP;
        Optional<String> hint = FailureHints.forThrown(thrown, settingUp ? Optional.of(ifTaken) : Optional.empty());
        if (hint.isPresent()) {
            String message = "A fork of " + side.label() + " failed with " + thrown + ". " + hint.get();
            return new SideFailure(side, new PerfException(message + process.outputTail(), thrown), false);
        }
        String setUpHint = settingUp && stage == Message.CLASS_FAILED ? " " + FailureHints.SHARED_SET_UP : "";
        PerfException where =
                new PerfException("Thrown in a fork of " + side.label() + "." + setUpHint + process.outputTail());
        where.setStackTrace(new StackTraceElement[0]);
        thrown.addSuppressed(where);
        return new SideFailure(side, thrown, false);
    }

    private SideFailure lost(IOException cause) {
        String fork = "A fork of " + side.label();
        String message;
        String kind = "a fork that hung";
        if (Thread.currentThread().isInterrupted()) {
            message = fork + " was stopped, because the test was interrupted." + process.haltAndShowStacks();
            kind = "an interruption or a timeout";
        } else if (cause instanceof SocketTimeoutException) {
            message = fork + " was killed after " + timeout.toMillis() / 1000.0
                    + " s of silence. If it only needs longer, raise perf.timeout."
                    + (settingUp ? " It may be waiting for a lock. " + FailureHints.SHARED_SET_UP : "")
                    + process.haltAndShowStacks();
        } else {
            OptionalInt code = process.awaitExit();
            String output = process.outputTail();
            message = fork + (code.isPresent() ? " ended with exit code " + code.getAsInt() : " broke off contact")
                    + " before the scenario was done."
                    + FailureHints.forExit(code, output).map(hint -> " " + hint).orElse("")
                    + output;
            kind = output.contains("OutOfMemoryError") ? OUT_OF_MEMORY : "a fork that exited or was killed";
        }
        return new SideFailure(side, new PerfException(message).as(kind), false);
    }

    @Override
    public void close() {
        process.close();
        Io.close(socket);
    }
}
