package io.perfscenario.benchmarks;

import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.report.Figures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Runs one benchmark, and prints its figures as Markdown. */
public final class Benchmarks {
    private static final String USAGE = """
            replay <trials>                        the verdict rule on recorded and synthetic noise
            forks <folder> <trials> [<pattern>]    the verdict rule on real forks, in the set-ups that match
            prometheus <csv>                       the verdict rule on nightly runs of the same commit
            live <cpu|derby> <tries>               real verdicts beside JMH's and JUnitPerf's
            speed <body> <quiet> <busy> [<jar>]    seconds to a verdict, in so many quiet and busy tries, beside a release's jar
            busy-passes <body> <tries>             unchanged code against its baseline, busy, with a budget of 40 s
            small-effects <tries>                  a 5% loss under a floor of 98 and a CPU ceiling of 102
            weights                                what each kind of work costs, in bytecodes
            work-sensitivity <tries>               2% more work under a ceiling of 101
            work-speed <tries>                     the time to a verdict on work
            work-repeats                           the Derby scan's count, quiet and busy, on all cores and on one
            growth                                 verdicts on textbook cases of growth
            regressions <folder>                   verdicts on work for public regressions, with their causes
            regressions-timed <folder>             verdicts on time for those regressions
            harness                                the time of a call beside JMH and JUnitPerf
            jmh-samples [<name pattern>]           JMH's own samples under @JmhScenarios, beside JMH
            suite <scenarios>                      time and memory of a suite, and of one ten times as large
            reach <release's jar> [<options>]      what a change costs that the Derby scan meets or not; options go to Maven
            warmup <forks> [<title pattern>]       each Derby load after its warm-up, beside its level after a minute""";

    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        Path scratch = Files.createTempDirectory("perfscenario-benchmarks");
        try {
            switch (args.length == 0 ? "" : args[0] + args.length) {
                case "replay2" -> Replays.noise(Integer.parseInt(args[1]));
                case "forks3" -> Replays.realForks(Path.of(args[1]), Integer.parseInt(args[2]), ".*");
                case "forks4" -> Replays.realForks(Path.of(args[1]), Integer.parseInt(args[2]), args[3]);
                case "prometheus2" -> Replays.prometheus(Path.of(args[1]));
                case "live3" -> new Live(scratch, args[1], Integer.parseInt(args[2])).besidePeers();
                case "speed4", "speed5" ->
                    new VerdictSpeed(
                                    scratch,
                                    args[1],
                                    Arrays.stream(args).skip(4).map(Path::of).findFirst())
                            .verdicts(Integer.parseInt(args[2]), Integer.parseInt(args[3]));
                case "busy-passes3" ->
                    new VerdictSpeed(scratch, args[1], Optional.empty()).busyPasses(Integer.parseInt(args[2]));
                case "small-effects2" -> new Live(scratch, "cpu", Integer.parseInt(args[1])).smallEffects();
                case "weights1" -> Weights.run(scratch);
                case "work-sensitivity2" -> WorkVerdicts.sensitivity(scratch, Integer.parseInt(args[1]));
                case "work-speed2" -> WorkVerdicts.speed(scratch, Integer.parseInt(args[1]));
                case "work-repeats1" -> WorkVerdicts.repeatability(scratch);
                case "growth1" -> GrowthScenarios.run(scratch);
                case "regressions2" -> Regressions.count(scratch, Path.of(args[1]));
                case "regressions-timed2" -> Regressions.time(scratch, Path.of(args[1]));
                case "harness1" -> HarnessCost.run(scratch);
                case "jmh-samples1" -> JmhSamples.run(scratch, JmhSamples.USUAL);
                case "jmh-samples2" -> JmhSamples.run(scratch, args[1]);
                case "suite2" -> SuiteGrowth.run(scratch, Integer.parseInt(args[1]));
                case "reach2" -> ReachCost.run(scratch, Path.of(args[1]), List.of());
                case "reach3" -> ReachCost.run(scratch, Path.of(args[1]), List.of(args[2].split(" ", -1)));
                case "warmup2" -> WarmupLevel.run(scratch, ".*", Integer.parseInt(args[1]));
                case "warmup3" -> WarmupLevel.run(scratch, args[2], Integer.parseInt(args[1]));
                default -> throw new IllegalArgumentException("Choose one of:\n" + USAGE);
            }
        } finally {
            Folders.delete(scratch);
        }
    }

    static void row(Object... cells) {
        System.out.println(Arrays.stream(cells)
                .map(cell -> cell instanceof Double number ? Figures.number(number) : cell.toString())
                .collect(Collectors.joining(" | ", "| ", " |")));
    }

    static void heading(String... names) {
        row((Object[]) names);
        System.out.println("|---".repeat(names.length) + "|");
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
