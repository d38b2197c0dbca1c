package io.perfscenario.internal.measure;

import io.perfscenario.internal.fork.worker.ForkFlags;
import java.lang.management.ManagementFactory;
import java.lang.module.ModuleFinder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The flags that forks start with. They inherit what code needs in order to run, and nothing that tunes or watches the
 * JVM, so that they are the same under Maven, Gradle and an IDE.
 */
public final class JvmArguments {
    private static final long DEFAULT_HEAP = 512L << 20;
    private static final long BESIDES_HEAP = 128L << 20;
    private static final Pattern NEEDED = Pattern.compile(
            "-D.*|--add-(opens|exports|modules)=.*|--enable-preview"
                    + "|--(enable|illegal)-(native-access|final-field-mutation)=.*|--sun-misc-unsafe-memory-access=.*"
                    + "|-javaagent:.*|-agentlib:.*|-agentpath:.*|-Xbootclasspath/a:.*|-Xss.*|-XX:\\+EnableDynamicAgentLoading",
            Pattern.DOTALL);
    private static final Pattern WATCHER = Pattern.compile("(?i)-(javaagent|agentpath):([^=]*[/\\\\])?[^=/\\\\]*"
            + "(jacoco|coverage|kover|cobertura|clover|idea_rt|debugger|captureAgent|asyncProfiler|yjpagent|jprofiler)"
            + "[^=/\\\\]*(=.*)?|-agentlib:jdwp.*|-Xrunjdwp.*|-Dcom\\.sun\\.management\\..*");
    private static final Pattern LAUNCHERS_OWN =
            Pattern.compile("-D(java\\.class\\.path|java\\.io\\.tmpdir|jdk\\.module\\..*)=.*"
                    + "|-Djava\\.security\\.manager=.*gradle.*|--(module-path|patch-module|add-reads)=.*");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15})([kmgt]?)", Pattern.CASE_INSENSITIVE);

    private final List<String> inherited = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private final long heap;

    public JvmArguments(List<String> ofTestJvm) {
        heap = Math.max(
                DEFAULT_HEAP, lastSize(ofTestJvm, "-Xmx", "-XX:MaxHeapSize=").orElse(0L));
        for (String argument : ofTestJvm) {
            if (LAUNCHERS_OWN.matcher(argument).matches()) {
                continue;
            }
            if (NEEDED.matcher(argument).matches() && !WATCHER.matcher(argument).matches()) {
                forSystemModules(argument).ifPresent(inherited::add);
            } else if (heap == DEFAULT_HEAP
                    || lastSize(List.of(argument), "-Xmx", "-XX:MaxHeapSize=").isEmpty()) {
                dropped.add(withoutValue(argument));
            }
        }
    }

    public static JvmArguments ofThisJvm() {
        return new JvmArguments(ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .map(JvmArguments::withTodaysValue)
                .toList());
    }

    /** Adds flags that every fork gets, and that the user's own override. */
    public JvmArguments and(List<String> flags) {
        inherited.addAll(flags);
        return this;
    }

    /** A property from the command line may have been set again since, as by {@code @BeforeScenario}. */
    private static String withTodaysValue(String argument) {
        String flag = argument.replaceFirst("(?s)=.*", "");
        String value = flag.matches("-D.+") ? System.getProperty(flag.substring(2)) : null;
        return value == null ? argument : flag + "=" + value;
    }

    public static boolean hasDebugger(List<String> arguments) {
        return arguments.stream().anyMatch(argument -> argument.matches("(-agentlib:jdwp|-Xrunjdwp)([=:].*)?"));
    }

    /** The test JVM's flags that forks do not get, without their values. */
    public List<String> dropped() {
        return List.copyOf(dropped);
    }

    /** All flags of a fork. Ours come first, so that the user's own override them. */
    List<String> with(List<String> users) {
        List<String> all = new ArrayList<>(heap(users));
        // Without performance data, a fork that is killed leaves no file behind.
        all.addAll(List.of("-XX:+AlwaysPreTouch", "-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError"));
        all.addAll(ForkFlags.ALL);
        all.addAll(inherited);
        all.addAll(users);
        return all;
    }

    /** About how much memory a fork with these flags of the user's takes as soon as it starts. */
    long footprint(List<String> users) {
        return footprintOf(with(users));
    }

    static long footprintOf(List<String> all) {
        return lastSize(all, "-Xms", "-XX:InitialHeapSize=").orElse(0L) + BESIDES_HEAP;
    }

    /** Counters make frames larger, and recursion that fits a timed fork must fit a counting one. */
    static String largerStack(List<String> all) {
        List<String> flags = all.stream()
                .map(flag -> flag.replaceFirst("^-XX:ThreadStackSize=(\\d+)$", "-Xss$1k"))
                .toList();
        return "-Xss" + Math.min(1L << 20, 16 * (lastSize(flags, "-Xss", "-Xss").orElse(1L << 20) >> 10)) + "k";
    }

    /** A heap of fixed size, touched in advance, keeps resizing and page faults out of the measurement. */
    private List<String> heap(List<String> users) {
        if (users.stream().anyMatch(argument -> argument.matches("-XX:(Max|Initial)RAM.*"))) {
            return List.of();
        }
        Optional<Long> initial = lastSize(users, "-Xms", "-XX:InitialHeapSize=");
        long max = lastSize(users, "-Xmx", "-XX:MaxHeapSize=").orElse(Math.max(heap, initial.orElse(0L)));
        return List.of("-Xms" + (Math.min(DEFAULT_HEAP, max) >> 10) + "k", "-Xmx" + (max >> 10) + "k");
    }

    private static Optional<Long> lastSize(List<String> arguments, String shortFlag, String longFlag) {
        return arguments.stream()
                .filter(argument -> argument.startsWith(shortFlag) || argument.startsWith(longFlag))
                .map(argument -> SIZE.matcher(argument.replace(shortFlag, "").replace(longFlag, "")))
                .filter(Matcher::matches)
                .map(size -> Long.parseLong(size.group(1))
                        << (size.group(2).isEmpty()
                                ? 0
                                : 10 * (1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)))))
                .reduce((first, second) -> second);
    }

    /** Forks run everything from the class path, so options on the user's own modules would name nothing there. */
    private static Optional<String> forSystemModules(String argument) {
        Predicate<String> isSystem = name -> ModuleFinder.ofSystem().find(name).isPresent();
        if (argument.startsWith("--add-modules=")) {
            String modules = Arrays.stream(
                            argument.substring(argument.indexOf('=') + 1).split(",", -1))
                    .filter(isSystem.or("ALL-SYSTEM"::equals))
                    .collect(Collectors.joining(","));
            return modules.isEmpty() ? Optional.empty() : Optional.of("--add-modules=" + modules);
        }
        Matcher opening = Pattern.compile("(--add-\\w+=([^/]+)/[^=]+)=.*").matcher(argument);
        if (opening.matches()) {
            return isSystem.test(opening.group(2)) ? Optional.of(opening.group(1) + "=ALL-UNNAMED") : Optional.empty();
        }
        return Optional.of(argument.replaceFirst("^(--enable-[\\w-]+)=.*", "$1=ALL-UNNAMED"));
    }

    private static String withoutValue(String argument) {
        return argument.replaceFirst("(?s)=.*", "").replaceFirst("(?s):(?:.*[/\\\\])", ":");
    }
}
