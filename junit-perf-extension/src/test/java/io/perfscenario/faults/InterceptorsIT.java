package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.lang.reflect.Method;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("concurrent")
class InterceptorsIT {
    private static final ThreadLocal<String> ENTERED = ThreadLocal.withInitial(() -> "");

    @TempDir
    Path folder;

    @Test
    void eachWrapsTheCallsOnceInJUnitsOrder() {
        new ScenarioKit(folder).recording().run(WrappedCase.class).succeeded();
        new ScenarioKit(folder)
                .with("perf.mode", "smoke")
                .run(WrappedCase.class)
                .succeeded();
    }

    @Test
    void aLaterOneThatRunsTheMethodItselfGivesNoGreenTest() {
        assertThat(new ScenarioKit(folder).recording().run(TakenOverCase.class).failure())
                .hasMessageContaining("ran the method in place of PerfScenario");
    }

    abstract static class Marks implements InvocationInterceptor {
        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
                throws Throwable {
            String before = ENTERED.get();
            ENTERED.set(before + getClass().getSimpleName() + " ");
            try {
                invocation.proceed();
            } finally {
                ENTERED.set(before);
            }
        }
    }

    static class OnClass extends Marks {}

    static class OnMethod extends Marks {}

    static class InField extends Marks {}

    static class ForPlainTests implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
            throw new AssertionError("A scenario is a test template");
        }
    }

    @ExtendWith({OnClass.class, ForPlainTests.class})
    static class WrappedCase {
        @RegisterExtension
        final InField inField = new InField();

        @Brief
        @ExtendWith(OnMethod.class)
        void waits() {
            assertThat(ENTERED.get()).isEqualTo("OnClass OnMethod InField ");
            Work.pause(1);
        }
    }

    static class TakenOverCase {
        @Brief
        @ExtendWith(OtherExtensionsIT.TakesOver.class)
        void waits() {
            Work.pause(1);
        }
    }
}
