package io.perfscenario.internal.build.git;

import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.ScenarioName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the work tree differs from its base, as far as git tells without a build. Paths are absolute. */
public final class Change {
    private static final Pattern HUNK = Pattern.compile("(?m)^@@ \\S+ \\+(\\d+)(?:,(\\d+))? @@");

    private final Repository repository;
    private final String base;
    private final List<Path> files;
    private @Nullable List<SourceScenarios.Declared> inBase;

    /** The base is the merge base of the ref and HEAD. */
    public Change(Repository repository, String ref) {
        this.repository = repository;
        base = repository.mergeBase(ref);
        files = repository.changedSince(base).stream()
                .map(repository.top()::resolve)
                .toList();
    }

    /** The tracked files that were edited, added or removed. */
    public List<Path> files() {
        return files;
    }

    public boolean touches(Path file) {
        return files.contains(Disk.real(file));
    }

    public boolean baseHas(Path file) {
        return repository.git().attempt("cat-file", "-e", inBase(file)).succeeded();
    }

    /** The first line of the file, from this one on, that was edited or added, or that follows a removal. */
    public Optional<Integer> firstChangedLine(Path file, int from) {
        String diff =
                repository.git().run("diff", "--unified=0", "--no-ext-diff", "--no-color", base, "--", file.toString());
        return HUNK.matcher(diff)
                .results()
                .flatMap(hunk -> {
                    int count = hunk.group(2) == null ? 1 : Integer.parseInt(hunk.group(2));
                    int start = Integer.parseInt(hunk.group(1)) + (count == 0 ? 1 : 0);
                    int line = Math.max(start, from);
                    return line < start + Math.max(count, 1) ? Stream.of(line) : Stream.empty();
                })
                .findFirst();
    }

    /** The scenarios that the base's sources declare and today's do not. */
    public List<SourceScenarios.Declared> removedScenarios() {
        List<SourceScenarios.Declared> today = SourceScenarios.in(repository);
        return baseScenarios().stream()
                .filter(old -> today.stream().noneMatch(old::isSameAs))
                .toList();
    }

    /** True if today's sources have a scenario in this module. */
    public boolean declaresAnyIn(Path module) {
        return SourceScenarios.in(repository).stream()
                .anyMatch(today -> today.module().equals(module));
    }

    /** True if the base's sources have a scenario in this class, or one nested in it, with this method's name. */
    public boolean baseDeclares(Path module, ScenarioName name) {
        return baseScenarios().stream()
                .anyMatch(old -> old.module().equals(Disk.real(module))
                        && (name.testClass() + "$").startsWith(old.name().testClass() + "$")
                        // The sources show a class with @JmhScenarios, and not its benchmarks.
                        && (old.name().method().isEmpty() || old.name().method().equals(name.method())));
    }

    private synchronized List<SourceScenarios.Declared> baseScenarios() {
        if (inBase == null) {
            inBase = SourceScenarios.in(
                    repository,
                    files,
                    file -> repository
                            .git()
                            .attempt("cat-file", "blob", inBase(file))
                            .out());
        }
        return inBase;
    }

    private String inBase(Path file) {
        return base + ":" + Folders.portable(repository.top().relativize(Disk.real(file)));
    }
}
