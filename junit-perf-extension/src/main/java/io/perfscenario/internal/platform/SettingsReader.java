package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.OuterBuild;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.git.PullRequests;
import io.perfscenario.internal.build.reference.References;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Amounts;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.result.CheckFolder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and checks the {@code perf.*} configuration parameters. */
final class SettingsReader {

    private static final Pattern VERSION = Pattern.compile("-D([\\w.-]+\\.version)=(\\d[\\w.-]*)");
    // Of the systems that do not set CI: Jenkins, Azure Pipelines, TeamCity, CodeBuild, Bamboo and GoCD.
    private static final List<String> CI_VARIABLES = List.of(
            "JENKINS_URL", "TF_BUILD", "TEAMCITY_VERSION", "CODEBUILD_BUILD_ID", "bamboo_planKey", "GO_PIPELINE_LABEL");
    private static final String JVM_ARGS = "perf.jvmArgs";
    private final Function<String, Optional<String>> parameters;

    SettingsReader(Function<String, Optional<String>> parameters) {
        this.parameters = key -> parameters.apply(fixedByCheck(key)).or(() -> parameters.apply(key));
    }

    /** The {@code check} command gives its settings under these names, which no file of the project overrides. */
    static String fixedByCheck(String key) {
        return key.replaceFirst("^perf\\.(?=(mode|against|shard)$)", "perf.check.");
    }

    /** Present under the {@code check} command. */
    Optional<CheckFolder> checkFolder() {
        return parameters.apply("perf.check.folder").map(Path::of).map(CheckFolder::new);
    }

    /** Only where the reports go, for when another setting is wrong. */
    SettingsReader onlyForReports() {
        return new SettingsReader(key -> parameters.apply(key).filter(value -> switch (key) {
            case "perf.mode" -> value.equals(System.getProperty(key)) && value.matches("off|smoke");
            default -> key.matches("perf\\.(output|check\\.(folder|shard|mode))");
        }));
    }

    Settings read(Project project, Map<String, String> environment) {
        return read(project, environment, OuterBuild.mavenArguments());
    }

    Settings read(Project project, Map<String, String> environment, List<String> mavenArguments) {
        Path module = project.module();
        Map<String, String> repeated = new LinkedHashMap<>();
        for (String key : List.of(
                "perf.measure",
                "perf.baselines",
                "perf.machine",
                "perf.forks",
                JVM_ARGS,
                "perf.minThroughputPercent")) {
            // Properties in the JVM's arguments may be secret, and mean nothing to a baseline.
            Optional.ofNullable(System.getProperty(key))
                    .map(value -> key.equals(JVM_ARGS)
                            ? value.replaceAll("(^|\\s+)\"?-D(\"[^\"]*\"|\\S)*", "")
                                    .strip()
                            : value)
                    .filter(value -> !value.isEmpty())
                    .ifPresent(value -> repeated.put(key, value));
        }
        // Other properties on Maven's command line may be secret, but a version only chooses the code.
        mavenArguments.stream()
                .map(VERSION::matcher)
                .filter(Matcher::matches)
                .forEach(found -> repeated.put(found.group(1), found.group(2)));
        Settings settings = new Settings(
                choice("perf.mode", Settings.Mode.values()).orElse(Settings.Mode.CHECK),
                choice("perf.measure", Settings.Measure.values()).orElse(Settings.Measure.TIME),
                get("perf.against", Against.FORMS, Against::parse),
                PullRequests.target(environment),
                get("perf.reason", "why the slowdown is intended", Optional::of),
                folder("perf.baselines", module).orElse(module.resolve("src/test/perf-baselines")),
                checkFolder()
                        .map(check -> check.output(project.path()))
                        .or(() -> folder("perf.output", module))
                        .orElse(module.resolve(project.tool() == Project.Tool.GRADLE ? "build/perf" : "target/perf")),
                choice("perf.missing", Settings.Missing.values())
                        .orElse(isCi(environment) ? Settings.Missing.FAIL : Settings.Missing.RECORD),
                choice("perf.inconclusive", new String[] {"skip", "fail"}).equals(Optional.of("fail")),
                choice("perf.unchanged", Settings.Unchanged.values()).orElse(Settings.Unchanged.PASS),
                get(
                                "perf.ignoredResources",
                                "names on the class path with spaces between them",
                                text -> Optional.of(words(text)))
                        .orElse(List.of()),
                choice("perf.isolate", new Boolean[] {false, true}).orElse(false),
                duration("perf.budget").orElse(Duration.ofMinutes(3)),
                duration("perf.timeout").orElse(Duration.ofMinutes(10)),
                get("perf.machine", "a name for this kind of machine", Optional::of),
                get(
                                "perf.minThroughputPercent",
                                "0 for no floor, or a percentage above 1 and up to 100, such as 90",
                                SettingsReader::floor)
                        .orElse(Settings.DEFAULT_FLOOR),
                count("perf.forks", 0),
                count("perf.repeats", 1),
                get(JVM_ARGS, "JVM flags with spaces between them, such as -Xmx2g", SettingsReader::flags)
                        .orElse(List.of()),
                choice("perf.profile", Settings.Profiling.values()).orElse(Settings.Profiling.REGRESSED),
                folder("perf.history", module),
                get("perf.shard", "i/n with i from 1 to n, such as 2/4", Shard::parse),
                folder("perf.cache", module).orElseGet(References::defaultCache),
                get(
                                "perf.buildArgs",
                                "arguments for Maven or Gradle with spaces between them",
                                text -> Optional.of(words(text)))
                        .orElse(List.of()),
                repeated);
        refuseMeaningless(settings);
        refuseVoidedComparison(settings.mode(), mavenArguments);
        return settings;
    }

    /** A file must not turn a comparison that the command line asks for into a green build that checks nothing. */
    private void refuseVoidedComparison(Settings.Mode mode, List<String> mavenArguments) {
        // A pom's systemPropertyVariables look like -D, except to Maven's own command line.
        boolean fromFile = !mode.name()
                        .equalsIgnoreCase(System.getProperty("perf.mode", "").strip())
                || (defines(mavenArguments, "perf.against") && !defines(mavenArguments, "perf.mode"));
        boolean voidsReference = mode != Settings.Mode.CHECK && System.getProperty("perf.against") != null && fromFile;
        boolean voidsMeasure = (mode == Settings.Mode.SMOKE || mode == Settings.Mode.OFF)
                && defines(mavenArguments, "perf.measure")
                && !defines(mavenArguments, "perf.mode");
        if ((voidsReference || voidsMeasure)
                && parameters.apply(fixedByCheck("perf.mode")).isEmpty()) {
            String name = mode.name().toLowerCase(Locale.ROOT);
            throw new PerfException((voidsReference ? "-Dperf.against" : "-Dperf.measure")
                    + " asks for a comparison, but junit-platform.properties or the build"
                    + " file sets perf.mode=" + name + ", in which no loss fails. Add -Dperf.mode=check, or"
                    + " -Dperf.mode=" + name + " if that is meant.");
        }
    }

    private static boolean defines(List<String> mavenArguments, String key) {
        return mavenArguments.stream()
                .anyMatch(word -> word.replaceFirst("^(-D|--define=)", "").startsWith(key + "="));
    }

    private static void refuseMeaningless(Settings settings) {
        if (settings.mode() == Settings.Mode.RECORD && settings.namesAnotherBuild()) {
            throw new PerfException("perf.mode=record stores this build's own figures, so perf.against="
                    + settings.against().orElseThrow() + " has no meaning with it. Leave one of them out.");
        }
        if (settings.unchanged() == Settings.Unchanged.LIST && settings.mode() != Settings.Mode.REPORT) {
            throw new PerfException(
                    "perf.unchanged=list measures nothing, so it cannot gate a build. Add perf.mode=report.");
        }
        if (settings.mode() == Settings.Mode.ACCEPT) {
            if (settings.against()
                            .or(settings::pullRequest)
                            .orElse(Against.STORED)
                            .kind()
                    != Against.Kind.GIT) {
                throw new PerfException("perf.mode=accept needs perf.against=git:<ref>."
                        + " Against a stored baseline, use perf.mode=record.");
            }
            if (settings.reason().isEmpty()) {
                throw new PerfException("perf.mode=accept needs perf.reason, to tell reviewers why.");
            }
        }
    }

    private static boolean isCi(Map<String, String> environment) {
        String ci = environment.getOrDefault("CI", "");
        return !(ci.isEmpty() || ci.equalsIgnoreCase("false"))
                || CI_VARIABLES.stream().anyMatch(environment::containsKey);
    }

    /** Also refuses a name that is one typo from this one, since it would otherwise be ignored in silence. */
    private <T> Optional<T> get(String key, String allowed, Function<String, Optional<T>> parser) {
        Function<String, Optional<T>> parse = value -> value.isBlank() ? Optional.empty() : parser.apply(value.strip());
        for (String typo : Typos.of(key)) {
            if (parameters.apply(typo).flatMap(parse).isPresent()) {
                throw new PerfException("There is no setting " + typo + ". Did you mean " + key + "?");
            }
        }
        return parameters
                .apply(key)
                .map(value -> parse.apply(value).orElseThrow(() -> {
                    String shown = key.equals(JVM_ARGS) ? "not a list of flags" : "\"" + value + "\"";
                    return new PerfException(
                            key + " is " + (value.isBlank() ? "empty" : shown) + ". Allowed: " + allowed + ".");
                }));
    }

    private <T> Optional<T> choice(String key, T[] choices) {
        String allowed = Stream.of(choices)
                .map(Object::toString)
                .collect(Collectors.joining(", "))
                .toLowerCase(Locale.ROOT);
        return get(
                key,
                allowed,
                text -> Stream.of(choices)
                        .filter(it -> it.toString().equalsIgnoreCase(text))
                        .findFirst());
    }

    private Optional<Duration> duration(String key) {
        return get(key, "a time such as 90s, 10m or 1h", Amounts::duration);
    }

    private Optional<Integer> count(String key, int least) {
        return get(
                key,
                "a whole number from " + least + " to 999",
                text -> text.matches("\\d{1,3}") && Integer.parseInt(text) >= least
                        ? Optional.of(Integer.valueOf(text))
                        : Optional.empty());
    }

    private Optional<Path> folder(String key, Path module) {
        return get(key, "a folder", text -> {
            try {
                return Optional.of(module.resolve(text).normalize());
            } catch (InvalidPathException e) {
                return Optional.empty();
            }
        });
    }

    private static Optional<Double> floor(String text) {
        return Amounts.parse(text, Metric.Unit.COUNT).filter(it -> it == 0 || (it > 1 && it <= 100));
    }

    private static Optional<List<String>> flags(String text) {
        List<String> flags = words(text);
        return flags.get(0).startsWith("-") ? Optional.of(flags) : Optional.empty();
    }

    /** Splits at spaces outside double quotes. */
    private static List<String> words(String text) {
        return Pattern.compile("(?:\"[^\"]*\"|\\S)++")
                .matcher(text)
                .results()
                .map(word -> word.group().replace("\"", ""))
                .toList();
    }
}
