package io.perfscenario.internal.build.reference;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.BuildTool;
import io.perfscenario.internal.build.OuterBuild;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.ToolLauncher;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.build.gradle.GradleTool;
import io.perfscenario.internal.build.maven.MavenTool;
import io.perfscenario.internal.build.maven.UntrackedConfig;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Turns a value of {@code perf.against} into a build. Safe to call from any thread, and cheap to call again. */
public record References(
        Project project,
        Path cache,
        List<String> buildArgs,
        Duration timeout,
        Consumer<String> progress,
        Supplier<OuterBuild> outer) {
    // A failure is remembered too, or every scenario would wait for the same broken base to build.
    private static final Map<List<Object>, Supplier<Reference>> KNOWN = new ConcurrentHashMap<>();

    public References(Project project, Settings settings, Consumer<String> progress) {
        this(
                project,
                settings.cache(),
                settings.buildArgs(),
                settings.timeout(),
                progress,
                () -> OuterBuild.find(project));
    }

    /** Per user, and outside every work tree. */
    public static Path defaultCache() {
        Path configured = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", ""));
        Path caches = configured.isAbsolute() ? configured : Path.of(System.getProperty("user.home"), ".cache");
        return caches.resolve("perfscenario");
    }

    /**
     * Applies {@code against} to {@code from}, which may itself be the result of an earlier call.
     *
     * @throws PerfException with the cause and the remedy
     */
    public Reference resolve(Against against, Build from) {
        return switch (against.kind()) {
            case GIT -> {
                Repository repository = Repository.around(project.module(), timeout);
                yield base(repository, repository.mergeBase(against.value()), against.value(), from);
            }
            case MAVEN ->
                once(
                        against,
                        from,
                        () -> new ArtifactSwap(against, from)
                                .apply(tool(List.of()), new Cache(cache, progress), progress));
            case PATH -> LocalBuilds.ahead(against, project.module(), from);
            case JDK -> LocalBuilds.onJdk(against, project.module(), from);
            case SELF -> new Reference("itself", from, List.of(), Optional.empty());
            case STORED, BASELINE_COMMIT ->
                throw new IllegalArgumentException(against + " does not name a build by itself");
        };
    }

    /** Builds the last commit that changed any of the files. Empty if none of them is committed. */
    public Optional<Reference> ofLastChange(List<Path> baselineFiles, Build from) {
        if (baselineFiles.isEmpty()) {
            return Optional.empty();
        }
        Repository repository = Repository.around(project.module(), timeout);
        return repository
                .lastChange(
                        baselineFiles.stream().map(project.module()::resolve).toList())
                .map(commit -> base(repository, commit, "baseline-commit", from));
    }

    private Reference base(Repository repository, String commit, String name, Build from) {
        String abbreviated = Commits.abbreviate(commit);
        String description = commit.startsWith(name) && name.length() >= abbreviated.length()
                ? "commit " + abbreviated
                : name + " at " + abbreviated;
        return once(
                List.of(commit, name),
                from,
                () -> new BaseBuild(project, repository, commit, description)
                        .apply(from, tool(untrackedOptions(repository)), new Cache(cache, progress), progress));
    }

    private Reference once(Object what, Build from, Supplier<Reference> work) {
        List<Object> key = List.of(project, cache, buildArgs, timeout, what, from);
        Supplier<Reference> known = KNOWN.get(key);
        if (known != null) {
            return known.get();
        }
        try {
            Reference reference = work.get();
            KNOWN.put(key, () -> reference);
            return reference;
        } catch (PerfException e) {
            if (!Thread.currentThread().isInterrupted()) {
                KNOWN.put(key, () -> {
                    throw new PerfException(String.valueOf(e.getMessage()), e).as(e.kind());
                });
            }
            throw e;
        }
    }

    private List<String> untrackedOptions(Repository repository) {
        return project.tool() == Project.Tool.MAVEN
                ? UntrackedConfig.options(project.root(), repository.git())
                : List.of();
    }

    private ToolLauncher launcher(List<String> defaults) {
        OuterBuild build = outer.get().withDefaults(defaults);
        if (!build.optionsKnown() && buildArgs.isEmpty()) {
            progress.accept("This build's command line is unknown, as under an IDE or a daemon. If the other side needs"
                    + " its settings, profiles or properties, repeat them in -Dperf.buildArgs");
        }
        return new ToolLauncher(project.tool(), build, buildArgs, timeout);
    }

    private BuildTool tool(List<String> defaults) {
        return switch (project.tool()) {
            case MAVEN -> new MavenTool(project, launcher(defaults));
            case GRADLE -> new GradleTool(project, launcher(defaults));
            case UNKNOWN ->
                throw new PerfException("This comparison needs Maven or Gradle, and " + project.module()
                        + " has no pom.xml, build.gradle or build.gradle.kts. Build the other side yourself, and pass"
                        + " its classes with -Dperf.against=path:<entries>.");
        };
    }
}
