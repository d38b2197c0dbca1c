package io.perfscenario.internal.build.git;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Command;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The git program, run in one folder. */
public record Git(Path folder, Duration timeout, List<String> options, Map<String, String> variables) {

    public Git(Path folder, Duration timeout) {
        this(folder, timeout, List.of(), Map.of());
    }

    Git in(Path other) {
        return new Git(other, timeout, options, variables);
    }

    /** With these settings, each as {@code name=value}, over the repository's own. */
    Git configured(String... settings) {
        List<String> all = new ArrayList<>(options);
        for (String setting : settings) {
            all.addAll(List.of("-c", setting));
        }
        return new Git(folder, timeout, all, variables);
    }

    Git with(String variable, Object value) {
        Map<String, String> all = new HashMap<>(variables);
        all.put(variable, value.toString());
        return new Git(folder, timeout, options, all);
    }

    public Command.Output attempt(String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "-c", "core.longpaths=true"));
        command.addAll(options);
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment()
                .putAll(Map.of("GIT_OPTIONAL_LOCKS", "0", "GIT_TERMINAL_PROMPT", "0", "GIT_LITERAL_PATHSPECS", "1"));
        builder.environment().putAll(variables);
        return Command.run(
                builder,
                timeout,
                "Comparing with a commit needs git: install it and put it on PATH, or use -Dperf.against=stored.");
    }

    public String run(String... arguments) {
        Command.Output output = attempt(arguments);
        if (!output.succeeded()) {
            throw new PerfException("git " + arguments[0] + " failed in " + folder + ":\n" + output.tail()
                    + "\nFix what git reports, and run again.");
        }
        return output.out().strip();
    }

    /** A file by the name that git prints for it. */
    static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new PerfException(
                    "Java cannot name the file " + name + " in this locale, whose encoding is "
                            + System.getProperty("native.encoding") + ". Run the build with LC_ALL=C.UTF-8.",
                    e);
        }
    }

    /** The file names that a command prints under {@code -z}. */
    public List<String> names(String... arguments) {
        return Stream.of(run(arguments).split("\0", -1))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The full name of the commit that a revision stands for, if this repository has it. */
    public Optional<String> commit(String revision) {
        if (revision.startsWith("-")) {
            return Optional.empty();
        }
        Command.Output output = attempt("rev-parse", "--verify", "--quiet", revision + "^{commit}");
        String name = output.out().strip();
        return output.succeeded() && name.matches("\\p{XDigit}+") ? Optional.of(name) : Optional.empty();
    }

    /** True if the index has the file. */
    public boolean tracks(Path file) {
        return attempt("ls-files", "--error-unmatch", "--", file.toString()).succeeded();
    }

    /** With pathspecs such as {@code :(attr:filter)}, which are otherwise taken as names. */
    Git withPathspecMagic() {
        return with("GIT_LITERAL_PATHSPECS", 0);
    }

    /** A file of the repository's own, wherever a linked work tree or a submodule keeps it. */
    Path file(String name) {
        return folder.resolve(run("rev-parse", "--git-path", name)).normalize();
    }
}
