package io.perfscenario.cli.check;

import io.perfscenario.Verdict;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.report.Blame;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.Reasons;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * GitHub's workflow commands, which put a message beside a line of the pull request.
 *
 * @param top the folder that GitHub's paths start from
 */
public record Annotations(Path top, Optional<Change> change) {
    /** One for a scenario that fails the check. */
    public Optional<String> of(Result result) {
        if (result.verdict() != Verdict.REGRESSED && !result.looksRegressed()) {
            return Optional.empty();
        }
        Blame blame = new Blame(result);
        String place = Stream.concat(
                        blame.changes().stream(),
                        blame.ownMethod().map(method -> new Difference(Difference.Kind.METHOD, method)).stream())
                .flatMap(difference -> change.flatMap(known -> place(known, difference)).stream())
                .findFirst()
                .orElse("");
        String message = String.join(
                " ",
                Stream.concat(Stream.of(result.headline()), Reasons.ofLoss(result).stream())
                        .toList());
        return Optional.of(command("error", place, result.title(), message));
    }

    public Optional<String> of(NotRun absent) {
        return absent.flagged()
                ? Optional.of(command("warning", "", absent.title(), String.join(" ", Reasons.of(absent))))
                : Optional.empty();
    }

    private Optional<String> place(Change known, Difference difference) {
        // A method's line is its first, and the first changed one from there on lies inside it.
        return fileOf(known, difference)
                .map(file -> "file=" + property(top.relativize(file).toString().replace(File.separatorChar, '/'))
                        + known.firstChangedLine(file, difference.line().orElse(1))
                                .or(difference::line)
                                .map(line -> ",line=" + line)
                                .orElse("")
                        + ",");
    }

    private static Optional<Path> fileOf(Change known, Difference difference) {
        Stream<Path> files = known.files().stream().filter(Files::exists);
        String name = difference.name();
        if (difference.kind() == Difference.Kind.FILE || difference.kind() == Difference.Kind.RESOURCE) {
            return files.filter(file -> file.endsWith(name)).findFirst();
        }
        String type = difference.kind() == Difference.Kind.METHOD ? name.replaceFirst("\\.[^.]*$", "") : name;
        String outer = type.replaceFirst("\\$.*", "");
        String folder = outer.substring(0, outer.lastIndexOf('.') + 1).replace('.', '/');
        // Kotlin's folders need not follow its packages.
        return files.filter(TestSources::isSource)
                .filter(file -> difference
                        .file()
                        .map(Disk.name(file, 0)::equals)
                        .orElseGet(() -> Disk.name(file, 0).startsWith(outer.substring(folder.length()) + ".")))
                .min(Comparator.comparing(file -> !file.endsWith(folder + Disk.name(file, 0))));
    }

    private static String command(String level, String place, String title, String message) {
        return "::" + level + " " + place + "title=" + property(title) + "::" + data(message);
    }

    private static String data(String text) {
        return PlainText.logLine(text).replace("%", "%25");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
