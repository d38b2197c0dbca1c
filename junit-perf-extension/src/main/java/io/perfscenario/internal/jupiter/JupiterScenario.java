package io.perfscenario.internal.jupiter;

import io.perfscenario.AfterScenario;
import io.perfscenario.PerfResult;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Sharing;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.platform.TestJvm;
import io.perfscenario.internal.protocol.Assignment;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** One invocation of a test method, as the engine sees it. */
record JupiterScenario(
        ExtensionContext context,
        ScenarioName name,
        String arguments,
        Workload workload,
        ScenarioSetUp setUp,
        Supplier<BoundScenario> bound)
        implements ScenarioCode {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(JupiterScenario.class);

    /** The result that the hook which is now running was given. */
    static PerfResult result(ExtensionContext context) {
        return Objects.requireNonNull(context.getStore(NAMESPACE).get(PerfResult.class, PerfResult.class));
    }

    @Override
    public Assignment assignment() {
        return new Assignment(
                JupiterFrontEnd.class,
                context.getUniqueId(),
                arguments,
                TestJvm.junitParameters(context),
                TestJvm.properties(),
                setUp.sharedProperties());
    }

    @Override
    public List<String> jvmFlags() {
        return List.of();
    }

    @Override
    public OwnCode ownCode() {
        return OwnCode.of(name);
    }

    /** Classes with the same extensions, as all of Spring's tests are, start the same framework. */
    @Override
    public Sharing sharing() {
        String extensions =
                AnnotationSupport.findRepeatableAnnotations(new Hooks(context).outermost(), ExtendWith.class).stream()
                        .flatMap(annotation -> Stream.of(annotation.value()))
                        .map(Class::getName)
                        .distinct()
                        .collect(Collectors.joining(","));
        return new Sharing(name.testClass(), extensions.isEmpty() ? name.testClass() : extensions);
    }

    @Override
    public List<Path> entriesForEverySide() {
        return List.of();
    }

    @Override
    public void setUpHere() {
        setUp.runForThisBuild();
    }

    @Override
    public void requireMethods(CallPattern pattern) {
        pattern.requireIn(context.getRequiredTestClass().getClassLoader());
    }

    @Override
    public LocalWorker worker(Workload calling) {
        return new LocalWorker(bound.get(), calling);
    }

    @Override
    public List<Consumer<PerfResult>> resultHooks() {
        return new Hooks(context)
                .after(AfterScenario.class).stream()
                        .filter(Hooks::takesResult)
                        .<Consumer<PerfResult>>map(hook -> result -> {
                            context.getParent()
                                    .orElseThrow()
                                    .getStore(NAMESPACE)
                                    .put(PerfResult.class, result);
                            context.getExecutableInvoker().invoke(hook.method());
                        })
                        .toList();
    }

    @Override
    public Optional<Copy> inBase(Reference.Base base) {
        return new BaseCopies(base).find(context, arguments);
    }
}
