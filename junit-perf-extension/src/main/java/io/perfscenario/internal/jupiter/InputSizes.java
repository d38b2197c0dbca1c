package io.perfscenario.internal.jupiter;

import io.perfscenario.AfterScenario;
import io.perfscenario.BeforeIteration;
import io.perfscenario.BeforeRun;
import io.perfscenario.BeforeScenario;
import io.perfscenario.InputSize;
import io.perfscenario.PerThread;
import io.perfscenario.PerfGrowth;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.GrowthPlan;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Gives the {@link InputSize} parameters of a growth test their value. */
final class InputSizes {
    private InputSizes() {}

    static boolean isWantedBy(Parameter parameter) {
        return parameter.isAnnotationPresent(InputSize.class);
    }

    /** True if the size can make any difference to the method. */
    static boolean reach(Method method, Hooks hooks) {
        return Stream.concat(
                        Stream.of(method),
                        Stream.of(BeforeEach.class, BeforeRun.class, BeforeIteration.class, PerThread.class)
                                .flatMap(annotation -> hooks.before(annotation).stream())
                                .map(Hooks.Hook::method))
                .flatMap(each -> Arrays.stream(each.getParameters()))
                .anyMatch(InputSizes::isWantedBy);
    }

    /** The fork's size. The test's own JVM, which makes no measured call, gets the smallest. */
    static int valueFor(Parameter parameter, ExtensionContext context) {
        String where = "@InputSize in "
                + parameter.getDeclaringExecutable().getDeclaringClass().getSimpleName() + "."
                + parameter.getDeclaringExecutable().getName();
        if (parameter.getType() != int.class) {
            throw new PerfException(where + " must be on an int.");
        }
        if (Stream.of(BeforeScenario.class, AfterScenario.class)
                .anyMatch(hook -> AnnotationSupport.isAnnotated(parameter.getDeclaringExecutable(), hook))) {
            throw new PerfException(
                    where + " has no value, since that method runs once for all sizes. Use @BeforeEach.");
        }
        PerfGrowth growth = AnnotationSupport.findAnnotation(context.getTestMethod(), PerfGrowth.class)
                .orElseThrow(() -> new PerfException(where + " has no value, since the test has no @PerfGrowth."
                        + " Move the hook and its growth tests to a class of their own."));
        return Integer.getInteger(GrowthPlan.SIZE_PROPERTY, growth.sizes()[0]);
    }
}
