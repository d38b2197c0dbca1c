package io.perfscenario.cli;

import io.perfscenario.cli.baselines.Inventory;
import io.perfscenario.cli.baselines.Ownership;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.text.ConsoleTable;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "baselines",
        description = "Lists baselines with their age, and those that no scenario owns any more. It deletes nothing.",
        footer = {
            "  mvn test-compile && junit-perf-cli baselines",
            "  junit-perf-cli baselines app --baselines perf --classes out/test"
        })
final class BaselinesCommand extends Subcommand {
    @Parameters(
            paramLabel = "<folder>",
            arity = "0..1",
            description = "A module, or a folder above several. Default: this one.")
    private Path folder = Path.of(".");

    @Option(
            names = "--baselines",
            paramLabel = "<folder>",
            description = "The value of perf.baselines. Default: ${DEFAULT-VALUE}.")
    private Path baselines = Path.of("src/test/perf-baselines");

    @Option(
            names = "--classes",
            paramLabel = "<folder>",
            description = "Compiled tests, relative to the module. Default: where Maven and Gradle put them.")
    private List<Path> classes = new ArrayList<>();

    record Data(List<Inventory.Item> baselines) {}

    @Override
    Answer answer() {
        List<Inventory.Item> items = Inventory.under(folder, baselines, classes, LocalDate.now(ZoneOffset.UTC));
        List<String> lines = new ArrayList<>();
        if (!items.isEmpty()) {
            ConsoleTable table = new ConsoleTable();
            table.add("age", "recorded", "commit", "owner", "machine", "scenario");
            items.forEach(item -> table.add(
                    Figures.count(item.ageInDays(), "day"),
                    item.date().toString(),
                    item.commit().orElse("-"),
                    item.ownership().name().toLowerCase(Locale.ROOT),
                    item.machine() + (item.local() ? " (local)" : ""),
                    item.scenario()));
            lines.addAll(table.lines());
        }
        list(lines, items, Ownership.ORPHANED, "No scenario owns these:");
        list(
                lines,
                items,
                Ownership.UNKNOWN,
                "Cannot tell who owns these. Compile the tests, and add --classes for any superclass or annotation from elsewhere:");
        lines.add(Figures.count(items.size(), "baseline") + " in " + baselines + ".");
        boolean unsure = items.stream().anyMatch(item -> item.ownership() == Ownership.UNKNOWN);
        return new Answer(unsure ? Exit.CANNOT_TELL : Exit.FINE, lines, new Data(items));
    }

    private static void list(List<String> lines, List<Inventory.Item> items, Ownership ownership, String heading) {
        List<String> files = items.stream()
                .filter(item -> item.ownership() == ownership)
                .map(item -> "  " + item.file())
                .toList();
        if (!files.isEmpty()) {
            lines.add(heading);
            lines.addAll(files);
        }
    }
}
