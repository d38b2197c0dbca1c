package io.perfscenario;

import io.perfscenario.testing.CountedScenarios;
import io.perfscenario.testing.Inliner;
import io.perfscenario.testing.SampleRepository;
import io.perfscenario.testing.SmallLibrary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * One side of a pull request that edits no scenario, and makes each cost 10 where it was 1. The seed picks what is
 * edited, where that is, and who reads it, how and when. Both sides make the same choices.
 */
final class RandomLosses {
    private static final long SEED = 7;
    private static final List<SmallLibrary> LIBRARIES =
            List.of(SmallLibrary.OBJENESIS, SmallLibrary.JETBRAINS, SmallLibrary.COMMON_ANNOTATIONS);

    private final Random random = new Random(SEED);
    private final Map<List<String>, List<String>> decks = new HashMap<>();
    private final Map<String, String> descriptions = new LinkedHashMap<>();
    private final Map<String, List<String>> dependencies = Map.of("app", new ArrayList<>(), "lib", new ArrayList<>());
    private final SampleRepository repository;
    private final CountedScenarios scenarios;
    private final boolean changed;

    /** What the change does, and an expression for the cost. */
    private record Loss(String edit, String cost) {}

    RandomLosses(SampleRepository repository, boolean changed) {
        this.repository = repository;
        this.scenarios = new CountedScenarios(repository);
        this.changed = changed;
        for (int i = 0; i < LIBRARIES.size(); i++) {
            add("Dependency" + i, throughReader("Dependency" + i, dependency(LIBRARIES.get(i))));
            add("Resource" + i, throughReader("Resource" + i, resource("resource" + i)));
            add("File" + i, throughReader("File" + i, trackedFile("file" + i)));
            add("Inlined" + i, inlined("Inlined" + i));
        }
    }

    /** What was chosen for each scenario, by its name. */
    Map<String, String> descriptions() {
        return descriptions;
    }

    /** What the module's build file must declare on this side. */
    List<String> dependenciesOf(String module) {
        return dependencies.get(module);
    }

    private Loss dependency(SmallLibrary library) {
        String module = deal("app", "lib");
        String coordinates = library.at(deal("compile", "runtime"));
        String change = deal("adds", "removes");
        boolean added = change.equals("adds");
        if (added == changed) {
            dependenciesOf(module).add(coordinates);
        }
        String found = deal(
                        "Costs.has(\"TYPE\")",
                        "Costs.class.getResource(\"/FILE\") != null",
                        "Thread.currentThread().getContextClassLoader().getResources(\"FILE\").hasMoreElements()")
                .replace("TYPE", library.type())
                .replace("FILE", library.type().replace('.', '/') + ".class");
        return new Loss(change + " " + coordinates + " in " + module, found + (added ? " ? 10 : 1" : " ? 1 : 10"));
    }

    private Loss resource(String name) {
        String resource = deal("", "sample/", "META-INF/") + name + ".txt";
        String cost = deal(
                        "Costs.ofResource(\"NAME\", ABSENT)",
                        "Costs.class.getResource(\"/NAME\") != null"
                                + " ? Costs.of(Costs.class.getResource(\"/NAME\").openStream()) : ABSENT",
                        "ClassLoader.getSystemResources(\"NAME\").hasMoreElements()"
                                + " ? Costs.of(ClassLoader.getSystemResourceAsStream(\"NAME\")) : ABSENT")
                .replace("NAME", resource);
        return edit(deal("lib", "app") + "/src/main/resources/" + resource, cost);
    }

    private Loss trackedFile(String name) {
        String file = deal("", "app/", "app/src/sql/", "app/src/main/webapp/", "lib/src/data/", "docs/")
                + name
                + deal(".txt", ".groovy", ".kt", ".sql");
        String path = deal(
                        "Path.of(\"../NAME\")",
                        "Path.of(\"../NAME\").toAbsolutePath().normalize()",
                        "Path.of(System.getProperty(\"basedir\"), \"../NAME\")",
                        "Path.of(System.getProperty(\"user.dir\")).resolveSibling(\"NAME\")")
                .replace("NAME", file);
        String cost = deal(
                "Files.exists(PATH) ? Costs.of(Files.newInputStream(PATH)) : ABSENT",
                "PATH.toFile().isFile() ? Costs.ofFile(PATH.toString()) : ABSENT",
                "Files.isReadable(PATH) ? Costs.of(PATH.toUri().toURL().openStream()) : ABSENT");
        return edit(file, cost.replace("PATH", path));
    }

    /** The file holds the cost, and {@code ABSENT} in the expression stands for the cost without it. */
    private Loss edit(String file, String cost) {
        String change = deal("edits", "adds", "deletes");
        if (changed && change.equals("deletes")) {
            repository.git("rm", file);
        } else if (changed || !change.equals("adds")) {
            repository.write(file, changed ? "10" : "1");
        }
        return new Loss(change + " " + file, cost.replace("ABSENT", change.equals("deletes") ? "10" : "1"));
    }

    private Loss inlined(String name) {
        int cost = changed ? 10 : 1;
        String kind = deal("constant", "generated constant", "generated method");
        return switch (kind) {
            case "constant" -> {
                scenarios.mainClass(deal("app", "lib"), name, "public static final int COST = " + cost + ";");
                yield new Loss("edits a constant", name + ".COST");
            }
            case "generated constant" -> {
                Inliner.inline(repository, name, "static final int ROUNDS = " + cost + ";");
                yield new Loss("edits a generated constant", name + "TestInlined.ROUNDS");
            }
            default -> {
                Inliner.inline(repository, name, "static int cost() { return " + cost + "; }");
                yield new Loss("edits a generated method", name + "TestInlined.cost()");
            }
        };
    }

    private Loss throughReader(String name, Loss loss) {
        String reader = deal("test", "app", "lib");
        if (reader.equals("test")) {
            return loss;
        }
        scenarios.mainClass(reader, name, "public static int cost() throws Exception { return " + loss.cost() + "; }");
        return new Loss(loss.edit() + ", which " + reader + " reads with " + loss.cost(), name + ".cost()");
    }

    private void add(String name, Loss loss) {
        String setUp = "static int cost; %s void setUp() throws Exception { cost = " + loss.cost() + "; }";
        String moment = deal("the call", "the initializer", "@BeforeAll", "@BeforeEach", "@BeforeScenario");
        switch (moment) {
            case "the call" -> scenarios.scenario(name, loss.cost());
            case "the initializer" ->
                scenarios.scenario(
                        name,
                        setUp.formatted("static")
                                + "static { try { setUp(); } catch (Exception e) { throw new Error(e); } }",
                        "cost");
            case "@BeforeAll" -> scenarios.scenario(name, setUp.formatted("@BeforeAll static"), "cost");
            case "@BeforeEach" -> scenarios.scenario(name, setUp.formatted("@BeforeEach"), "cost");
            default ->
                scenarios.scenario(
                        name,
                        "@BeforeScenario static void setUp() throws Exception { System.setProperty(\"%s\", \"\" + (%s)); }"
                                .formatted(name, loss.cost()),
                        "Integer.getInteger(\"" + name + "\")");
        }
        descriptions.put(name, loss.edit() + "; " + moment + " takes " + loss.cost());
    }

    /** Every choice comes once before any comes again, so that few scenarios cover many. */
    private String deal(String... choices) {
        List<String> deck = decks.computeIfAbsent(List.of(choices), all -> new ArrayList<>());
        if (deck.isEmpty()) {
            Collections.addAll(deck, choices);
        }
        return deck.remove(random.nextInt(deck.size()));
    }
}
