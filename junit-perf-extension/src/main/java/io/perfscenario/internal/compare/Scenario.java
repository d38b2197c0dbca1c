package io.perfscenario.internal.compare;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.reference.References;
import io.perfscenario.internal.fingerprint.TestCode;
import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.os.Machines;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.result.Baselines;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything about one scenario that is known before it runs. */
public final class Scenario {
    private final ScenarioName name;
    private final Plan plan;
    private final ScenarioCode code;
    private final ModuleUnderTest module;
    private @Nullable TestCode testCode;

    public Scenario(ScenarioName name, Plan plan, ScenarioCode code, ModuleUnderTest module) {
        this.name = name;
        this.plan = plan;
        this.code = code;
        this.module = module;
    }

    public ScenarioName name() {
        return name;
    }

    public Plan plan() {
        return plan;
    }

    public ScenarioCode code() {
        return code;
    }

    public ModuleUnderTest module() {
        return module;
    }

    public Settings settings() {
        return module.settings();
    }

    public Project project() {
        return module.project();
    }

    Build thisBuild() {
        return module.build();
    }

    public TestCode testCode() {
        if (testCode == null) {
            testCode = TestCode.read(thisBuild(), project().module(), name, plan, code.ownCode());
        }
        return testCode;
    }

    /** The test code of a commit's own copy, unless its annotations cannot be read. */
    Optional<TestCode> testCode(Reference.Base base, ScenarioCode.Copy copy) {
        return copy.plan().map(old -> TestCode.read(base.ownCopy(), base.module(), copy.name(), old, copy.code()));
    }

    public Baselines baselines() {
        return new Baselines(settings().baselines());
    }

    References references() {
        return new References(project(), settings(), module::print);
    }

    Machine machine() {
        return Machines.current(settings().machine());
    }

    public boolean isIn(Settings.Mode mode) {
        return settings().mode() == mode;
    }
}
