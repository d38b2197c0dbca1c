package io.perfscenario.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Io;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A git work tree, in which programs run as they would outside any CI system. */
record SampleClone(Path top) {
    static SampleClone init(Path top) {
        SampleClone clone = new SampleClone(top).write(".gitignore", "target/\nbuild/\n.gradle/\n");
        clone.git("init", "--quiet", "--initial-branch=main");
        return clone;
    }

    /** Only the last commit of a branch, as a CI system checks it out. */
    SampleClone shallow(String branch, Path folder) {
        git("clone", "--quiet", "--depth=1", "--branch=" + branch, top.toUri().toString(), folder.toString());
        return new SampleClone(folder);
    }

    SampleClone write(String file, String text) {
        Io.get(() -> Files.createDirectories(top.resolve(file).getParent()));
        Io.get(() -> Files.writeString(top.resolve(file), text));
        return this;
    }

    SampleClone delete(String file) {
        Folders.delete(top.resolve(file));
        return this;
    }

    String read(String file) {
        return Io.get(() -> Files.readString(top.resolve(file)));
    }

    String commit(String message) {
        git("add", "--all");
        git("commit", "--quiet", "--allow-empty", "--message", message);
        return git("rev-parse", "HEAD").strip();
    }

    String git(String... arguments) {
        List<String> git = List.of(
                "git",
                "-c",
                "user.name=Sample",
                "-c",
                "user.email=sample@example.invalid",
                "-c",
                "commit.gpgsign=false");
        return run(Stream.concat(git.stream(), Stream.of(arguments)).toList(), Map.of())
                .exiting(0);
    }

    static List<String> jar(String... arguments) {
        return Stream.concat(
                        Stream.of(
                                System.getProperty("java.home") + "/bin/java",
                                "-XX:TieredStopAtLevel=1",
                                "-jar",
                                System.getProperty("packagedJar")),
                        Stream.of(arguments))
                .toList();
    }

    ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(top.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.startsWith("GIT"));
        environment.merge(
                "PATH", System.getProperty("mavenHome") + "/bin", (path, maven) -> maven + File.pathSeparator + path);
        return builder;
    }

    Ran run(List<String> command, Map<String, String> variables) {
        return Io.get(() -> {
            Path err = top.resolveSibling("err.txt");
            ProcessBuilder builder = builder(command).redirectError(err.toFile());
            builder.environment().putAll(variables);
            Process process = builder.start();
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Ran(process.onExit().join().exitValue(), out, Files.readString(err));
        });
    }
}
