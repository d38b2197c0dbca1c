package io.perfscenario.internal.measure;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.os.Processes;
import io.perfscenario.internal.protocol.SetUpState;
import io.perfscenario.internal.protocol.UserFailures;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The JVMs that run {@code @BeforeScenario} for each build that is compared. This build gets one too, so that no
 * side's server has the test JVM's flags, agents or warm code.
 */
final class SetUpJvms implements AutoCloseable {
    private final Map<Owner, SetUpJvm> running = new LinkedHashMap<>();

    private record Owner(boolean isReference, Side.Environment environment) {
        Owner(Side side) {
            this(side.isReference(), side.environment());
        }
    }

    private record SetUpJvm(Fork fork, SetUpState state, Instant started) {
        boolean hasChildren() {
            return Processes.startedBy(fork.process().handle()).findAny().isPresent();
        }

        /** The files that it wrote and named in a property. */
        Stream<Path> written() {
            File workingFolder = fork.side().workingFolder().toFile();
            return state.properties().values().stream()
                    .map(value -> new File(value).isAbsolute() ? new File(value) : new File(workingFolder, value))
                    .filter(file -> file.isFile() && file.lastModified() >= started.toEpochMilli())
                    .map(file -> Disk.real(file.toPath()));
        }
    }

    /** Starts the side's JVM unless it runs already. The consumer waits until it is ready. */
    void startFor(Side side, Supplier<Fork> starter, Consumer<Fork> ready) {
        if (!running.containsKey(new Owner(side))) {
            Instant started = Instant.now();
            Fork fork = starter.get();
            try {
                ready.accept(fork);
                SetUpJvm jvm = new SetUpJvm(fork, fork.answer(SetUpState.class), started);
                running.values().forEach(other -> requireApart(jvm, other));
                running.put(new Owner(side), jvm);
            } catch (RuntimeException e) {
                fork.close();
                throw e;
            }
        }
    }

    /** A child process that finds its port taken may die unnoticed, and the other build's then serves both sides. */
    private static void requireApart(SetUpJvm one, SetUpJvm other) {
        boolean sameAddress = (one.hasChildren() || other.hasChildren())
                && one.state().properties().equals(other.state().properties());
        if (sameAddress
                || !Collections.disjoint(one.written().toList(), other.written().toList())) {
            throw new PerfException("Both builds would use "
                    + (sameAddress
                            ? "one server, since their set-up started a process and gave the same properties. "
                            : "one file, which the set-up of each wrote. ")
                    + FailureHints.SET_UP_FOR_EACH_BUILD);
        }
    }

    Map<String, String> properties(Side side) {
        return of(side).map(jvm -> jvm.state().properties()).orElse(Map.of());
    }

    /** The fork's own process, and that of its set-up JVM if it has one. */
    Stream<ForkProcess> processesOf(Fork fork) {
        return Stream.concat(Stream.of(fork), of(fork.side()).map(SetUpJvm::fork).stream())
                .map(Fork::process);
    }

    boolean startedProcess(Side side) {
        return of(side).filter(SetUpJvm::hasChildren).isPresent();
    }

    private Optional<SetUpJvm> of(Side side) {
        return Optional.ofNullable(running.get(new Owner(side)));
    }

    /**
     * A server has its own luck with the JIT compiler, as a fork has. So each round gets new ones, and that luck shows
     * as noise between the pairs. Set-up that has only written files is kept.
     */
    void finishServers() {
        if (running.values().stream().anyMatch(jvm -> jvm.state().leftThreads() || jvm.hasChildren())) {
            close();
        }
    }

    /** Lets each run its clean-up. */
    @Override
    public void close() {
        UserFailures failures = new UserFailures();
        for (SetUpJvm jvm : running.values()) {
            failures.run(jvm.fork()::finish);
            failures.run(jvm.fork()::close);
        }
        running.clear();
        failures.throwFirst();
    }
}
