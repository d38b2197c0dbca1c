package io.perfscenario.cli;

import io.perfscenario.internal.os.Shutdown;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.result.Json;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that ends in one answer, which it prints as text or as JSON. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--json", description = "Print the answer as JSON.", order = 100)
    private boolean json;

    /** The same answer for people and for programs. */
    record Answer(Exit exit, List<String> lines, Record data) {}

    abstract Answer answer();

    /** How long a JVM that is told to stop waits for the answer. */
    Duration grace() {
        return Duration.ZERO;
    }

    @Override
    @SuppressWarnings("try")
    public final Integer call() {
        CompletableFuture<Boolean> printed = new CompletableFuture<>();
        try (Shutdown unused =
                Shutdown.on(() -> printed.completeOnTimeout(false, grace().toMillis(), TimeUnit.MILLISECONDS)
                        .join())) {
            return print(answer());
        } finally {
            printed.complete(true);
        }
    }

    private int print(Answer answer) {
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        if (json) {
            out.print(Json.text(answer.data()));
        } else {
            answer.lines().forEach(line -> out.println(PlainText.logLine(line)));
        }
        out.flush();
        return answer.exit().code;
    }

    /** On standard error, which keeps it out of the answer. */
    final void progress(String text) {
        passOn(PlainText.logLines(text));
    }

    /** Also on standard error, and as it is. */
    final void passOn(String line) {
        PrintWriter err = Objects.requireNonNull(spec).commandLine().getErr();
        err.println(line);
        err.flush();
    }
}
