package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Build;
import io.perfscenario.internal.model.Machine;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Project;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.model.ScenarioName;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.reference.References;
import io.perfscenario.internal.store.Baselines;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Everything about one scenario that is known before it runs.
 *
 * @param thisBuild the JDK and class path of the test's JVM
 * @param harness the entries of that class path that hold JUnit and this extension, which all sides share
 * @param assignment what tells a fork to run this scenario
 * @param inspected whether the user's own code will judge the result too
 * @param inBase looks the scenario up among a commit's own tests
 * @param console prints a line
 */
public record Scenario(
        ScenarioName name,
        Plan plan,
        Settings settings,
        Project project,
        Build thisBuild,
        List<Path> harness,
        Assignment assignment,
        boolean inspected,
        boolean hasRunHooks,
        Function<Reference.Base, BaseVersion> inBase,
        Consumer<String> console) {

    /**
     * A scenario as a commit has it.
     *
     * @param plan empty if the commit lacks the scenario, or its annotations cannot be read
     */
    public record BaseVersion(boolean exists, Optional<Plan> plan) {}

    Baselines baselines() {
        return new Baselines(settings.baselines());
    }

    References references() {
        return new References(project, settings.cache(), settings.buildArgs(), settings.timeout(), console);
    }

    Machine machine() {
        return Machines.current(settings.machine());
    }

    boolean isIn(Settings.Mode mode) {
        return settings.mode() == mode;
    }

    /** A path as short as it can be for someone at the root of the build. */
    String shown(Path file) {
        Path root = project.root();
        return (file.startsWith(root) ? root.relativize(file) : file).toString();
    }
}
