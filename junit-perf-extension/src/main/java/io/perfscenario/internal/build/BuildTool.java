package io.perfscenario.internal.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What a reference needs from Maven or Gradle. */
public interface BuildTool {
    String BASE_REMEDY = "If the base needs a profile or a property, pass it with -Dperf.buildArgs=\"...\". If it is"
            + " broken, compare with a commit that builds.";
    String SWAP_REMEDY = "Check the group, artifact and version. If they need another repository, pass the settings"
            + " or profile with -Dperf.buildArgs=\"...\".";

    /**
     * A module of the base, compiled.
     *
     * @param tests the folders of its tests, classes first; empty if it has none or they do not compile
     * @param main the rest of its test class path
     */
    record Compiled(String module, List<String> tests, List<String> main) implements CacheEntry {
        public static Compiled of(Path module, List<Path> tests, List<Path> main) {
            return new Compiled(module.toString(), existing(tests), existing(main));
        }

        @Override
        public boolean usable() {
            return exist(tests) && exist(main);
        }
    }

    /** That one {@code group:name} depends directly on another. */
    record Need(String from, String to) {
        public static final String PROJECT = "project";
    }

    /**
     * The answer of a repository.
     *
     * @param jars the wanted artifacts and their dependencies
     * @param needs the dependencies among the artifacts that are present
     */
    record Resolved(List<String> jars, List<Need> needs) implements CacheEntry {
        @Override
        public boolean usable() {
            return exist(jars);
        }
    }

    /**
     * A module's libraries and siblings, by their artifacts' names.
     *
     * @param main those that its main code, or that of a sibling, depends on
     */
    record Scopes(Set<String> all, Set<String> main) {
        public static final Scopes NONE = new Scopes(Set.of(), Set.of());

        public boolean has(Path jar) {
            return all.contains(nameOf(jar));
        }

        public boolean isOnlyForTests(Path jar) {
            return has(jar) && !main.contains(nameOf(jar));
        }

        public static String nameOf(Path jar) {
            return RepositoryJar.at(jar)
                    .map(RepositoryJar::name)
                    .orElseGet(() -> Disk.name(jar, 0).replaceFirst("(-\\d.*)?\\.jar$", ""));
        }
    }

    /** All that decides an outcome besides the commit, the module and the artifacts. */
    List<String> fingerprint();

    /** The entries of today's class path that hold the scenario's own code and resources. */
    List<Path> scenarioCode(Build today);

    /** Compiles a module of the base with the siblings that it needs. A module that is not there gives no entries. */
    Compiled compile(String description, Path module, Path scratch, Build today);

    Resolved resolve(List<Coordinates> wanted, List<Coordinates> present, Path scratch);

    /** Each {@code group:name} that the project itself asks for. */
    Set<String> declared(Resolved resolved, Build today);

    /** Asks about today's build, and compiles nothing. */
    Scopes scopes(Path scratch);

    private static List<String> existing(List<Path> entries) {
        return entries.stream().filter(Files::exists).map(Path::toString).toList();
    }

    private static boolean exist(List<String> entries) {
        return entries.stream().map(Path::of).allMatch(Files::exists);
    }
}
