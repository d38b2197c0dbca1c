package io.perfscenario.internal.measure;

import io.perfscenario.internal.fork.agent.Rewriting;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.Jvm;
import io.perfscenario.internal.protocol.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A fork whose classes are rewritten. Write its input, start it, make calls, finish it, and read its output. */
public final class UntimedFork implements AutoCloseable {
    private final Path folder = ForkFolders.create();
    private final Rewriting rewriting;
    private final Assignment assignment;
    private final Function<List<String>, Fork> starter;
    private @Nullable Fork fork;

    /** What to do with one. */
    public interface Task<T> {
        T with(UntimedFork fork) throws IOException;
    }

    UntimedFork(Rewriting rewriting, Assignment assignment, Function<List<String>, Fork> starter) throws IOException {
        this.rewriting = rewriting;
        this.assignment = assignment;
        this.starter = starter;
    }

    /** The folder that the rewriter is given. It is still there after the fork has failed or halted. */
    public Path folder() {
        return folder;
    }

    /** Starts the JVM, and waits for the test's set-up. */
    public Jvm start() throws IOException {
        fork = starter.apply(rewriting.install(folder));
        fork.assign(assignment);
        return fork.awaitReady();
    }

    public Worker worker() {
        return started();
    }

    Fork started() {
        return Objects.requireNonNull(fork);
    }

    /** Lets the test's clean-up run, and waits for the fork's end. */
    public void finish() {
        started().finish();
    }

    @Override
    public void close() {
        if (fork != null) {
            fork.close();
        }
        Folders.delete(folder);
    }
}
