package io.perfscenario.cli.check;

import io.perfscenario.Verdict;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.TestSources;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.report.Blame;
import io.perfscenario.internal.report.CoverageText;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.Reasons;
import io.perfscenario.internal.result.Coverage;
import io.perfscenario.internal.result.Difference;
import io.perfscenario.internal.result.NotRun;
import io.perfscenario.internal.result.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * GitHub's workflow commands, which put a message beside a line of the pull request.
 *
 * @param top the folder that GitHub's paths start from
 */
public record Annotations(Path top, Optional<Change> change) {
    /** GitHub shows no more of one level for a step. */
    private static final int MAX_NOTICES = 10;

    /** One for a scenario that fails the check. */
    public Optional<String> of(Result result) {
        if (result.verdict() != Verdict.REGRESSED && !result.looksRegressed()) {
            return Optional.empty();
        }
        Blame blame = new Blame(result);
        String place = result.countedCause()
                .flatMap(CountedCause::place)
                .flatMap(this::place)
                .or(() -> Stream.concat(
                                blame.changes().stream(),
                                blame
                                        .ownMethod()
                                        .map(method -> new Difference(Difference.Kind.METHOD, method))
                                        .stream())
                        .flatMap(difference -> change.flatMap(known -> place(known, difference)).stream())
                        .findFirst())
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

    public List<String> of(Coverage coverage) {
        return new CoverageText(coverage)
                .unrun().stream()
                        .limit(MAX_NOTICES)
                        .map(method -> command(
                                "notice",
                                place(top.resolve(method.file()), Optional.of(Math.max(1, method.line()))),
                                "Not run by a scenario",
                                "No scenario was seen to run " + Figures.method(method.name()) + ". "
                                        + new CoverageText(coverage).sentence()))
                        .toList();
    }

    private Optional<String> place(CountedCause.Place blamed) {
        Difference method = new Difference(
                Difference.Kind.METHOD, blamed.method(), Optional.of(blamed.file()), Optional.of(blamed.line()));
        return change.flatMap(known -> fileOf(known, method)).map(file -> place(file, method.line()));
    }

    private Optional<String> place(Change known, Difference difference) {
        return fileOf(known, difference)
                .map(file -> place(
                        file,
                        known.firstChangedLine(file, difference.line().orElse(1))
                                .or(difference::line)));
    }

    private String place(Path file, Optional<Integer> line) {
        return "file=" + property(Folders.portable(top.relativize(file)))
                + line.map(number -> ",line=" + number).orElse("") + ",";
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
