package io.perfscenario.internal.measure;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.build.gradle.GradleTool;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.TempFolders;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the base's forks have in place of the work tree: a copy of its checkout and build folders, with the user's
 * untracked files and today's test input. It is made on first use, inside the module's build folder, so that both sides
 * have the same kind of disk.
 */
public final class BaseFolder implements AutoCloseable {
    /** Their names are equally long. */
    private static final String BASE = "old";

    private static final String TODAY = "new";

    private final Project project;
    private final Reference.Base base;
    private final WorkTree tree;
    private final Predicate<Path> isLinked;
    private final TodaysClasses todays;
    private @Nullable Path folder;

    /** Untracked folders that hold today's JDK or libraries, or one of the {@code shared} paths, are only linked. */
    public BaseFolder(Project project, Build today, Reference.Base base, List<Path> shared) {
        this.project = project;
        this.base = base;
        tree = base.workTree();
        todays = new TodaysClasses(today.classPath().stream()
                .map(Disk::real)
                .filter(entry -> entry.startsWith(tree.top()) && !entry.equals(tree.top()) && Files.isDirectory(entry))
                .toList());
        List<Path> real = Stream.of(shared, today.classPath(), List.of(today.javaHome()))
                .flatMap(List::stream)
                .map(Disk::real)
                .toList();
        isLinked = path -> path.endsWith(".git")
                || path.endsWith("node_modules")
                || (Files.isDirectory(path)
                        ? real.stream().anyMatch(it -> it.startsWith(path))
                        : !Files.isWritable(path));
    }

    /** The scenario's module in the copy. */
    Path module() {
        return inCopy(base.module());
    }

    /** Where either side's forks have a class path entry. */
    Path located(Path entry) {
        if (entry.startsWith(tree.checkout())) {
            return inCopy(entry);
        }
        Path real = Disk.real(entry);
        Path mirrored = top().resolveSibling(TODAY)
                .resolve(real.startsWith(tree.top()) ? tree.top().relativize(real) : real);
        return todays.folders().contains(real) && Files.isDirectory(mirrored) ? mirrored : entry;
    }

    PathRelocation relocation() {
        Path asGiven = project.module()
                .resolve(Disk.real(project.module()).relativize(tree.top()))
                .normalize();
        return new PathRelocation(List.of(tree.top(), asGiven), top());
    }

    private Path inCopy(Path inCheckout) {
        return top().resolve(tree.checkout().relativize(inCheckout));
    }

    private synchronized Path top() {
        if (folder == null) {
            TempFolders.sweep(project.buildFolder());
            Path made = Disk.real(Disk.get(() -> TempFolders.create(project.buildFolder())));
            try {
                Disk.get(() -> fill(made.resolve(BASE)));
                mirrorToday(made.resolve(TODAY));
                folder = made;
            } finally {
                if (folder == null) {
                    Folders.delete(made);
                }
            }
        }
        return folder.resolve(BASE);
    }

    private void mirrorToday(Path top) {
        try {
            todays.mirror(tree.top(), top);
        } catch (IOException linksNeedPrivilegeOnWindows) {
            Folders.delete(top);
        }
    }

    private Path fill(Path top) throws IOException {
        copy(
                tree.checkout(),
                top,
                top,
                file -> !tree.testInput().contains(tree.checkout().relativize(file)));
        // What is newer was made by today's code, and the base must make its own.
        long testsStarted = ManagementFactory.getRuntimeMXBean().getStartTime();
        copy(tree.top(), top, top, file -> {
            Path name = tree.top().relativize(file);
            return Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)
                    ? !isBuildFolder(file) && !tree.changed().contains(name)
                    : tree.testInput().contains(name)
                            || (!tree.changed().contains(name) && file.toFile().lastModified() < testsStarted);
        });
        for (Path tests : base.tests()) {
            Path output = top.resolve(tree.checkout().relativize(tests));
            tree.testResources().keySet().forEach(name -> Folders.delete(output.resolve(name)));
            for (Map.Entry<Path, Optional<Path>> resource : tree.testResources().entrySet()) {
                if (resource.getValue().isPresent() && tests.equals(base.tests().get(0))) {
                    copy(resource.getValue().get(), output.resolve(resource.getKey()), top, file -> true);
                }
            }
        }
        Files.createDirectories(top.resolve(tree.checkout().relativize(base.module())));
        return top;
    }

    private static boolean isBuildFolder(Path folder) {
        Path module = folder.resolve("..").normalize();
        return folder.endsWith("target")
                ? Files.exists(module.resolve("pom.xml"))
                : folder.endsWith("build") && GradleTool.isProject(module);
    }

    /** Copies what is wanted and not there yet. A folder is made only with its content, unless it is empty. */
    private void copy(Path source, Path target, Path top, Predicate<Path> isWanted) throws IOException {
        boolean exists = Files.exists(target, LinkOption.NOFOLLOW_LINKS);
        boolean isFolder = Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS);
        if (!isWanted.test(source) || (exists && !(isFolder && Files.isDirectory(target, LinkOption.NOFOLLOW_LINKS)))) {
            return;
        }
        boolean links =
                !exists && (source.endsWith(".git") || !source.startsWith(tree.checkout())) && isLinked.test(source);
        if (isFolder && !links && !Folders.children(source).isEmpty()) {
            for (Path child : Folders.children(source)) {
                copy(child, target.resolve(child.getFileName()), top, isWanted);
            }
        } else if (!exists) {
            Files.createDirectories(Objects.requireNonNull(target.getParent()));
            if (Files.isSymbolicLink(source)) {
                Path today = tree.top()
                        .resolve(top.relativize(target))
                        .resolveSibling(Files.readSymbolicLink(source))
                        .normalize();
                Files.createSymbolicLink(
                        target,
                        today.startsWith(tree.top()) ? top.resolve(tree.top().relativize(today)) : today);
            } else if (links) {
                link(source, target);
            } else if (isFolder || Files.isRegularFile(source)) {
                Files.copy(source, target, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    private static void link(Path source, Path target) throws IOException {
        try {
            Files.createSymbolicLink(target, source);
        } catch (FileSystemException needsPrivilegeOnWindows) {
            Folders.copy(source, target);
        }
    }

    @Override
    public synchronized void close() {
        if (folder != null) {
            Folders.delete(folder);
            folder = null;
        }
    }
}
