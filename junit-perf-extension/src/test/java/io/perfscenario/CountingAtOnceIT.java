package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.fork.ForkJob;
import io.perfscenario.internal.fork.FrontEnd;
import io.perfscenario.internal.fork.worker.BoundScenario;
import io.perfscenario.internal.fork.worker.CounterTotals;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.measure.CountingForks;
import io.perfscenario.internal.measure.ForkLauncher;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.measure.KeptForks;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.measure.SideFailure;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.CountRequest;
import java.io.File;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.BindException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counts several sides with real forks, through a front end that needs no JUnit. */
class CountingAtOnceIT {
    @TempDir
    Path folder;

    @Test
    void sidesAreCountedAtOnceAndAllMakeTheCallsThatTheFirstChooses() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);

        List<CountedFork> forks = count(side("dear", 400_000, "meets"), side("cheap", 100_000, "meets"));

        assertThat(forks.get(1).sample().calls())
                .isEqualTo(forks.get(0).sample().calls());
        assertThat(forks.get(0).sample().metrics().get("work"))
                .isGreaterThan(3 * forks.get(1).sample().metrics().get("work"));
    }

    @Test
    void sidesThatNeedOnePortAreCountedOneAfterTheOther() {
        List<CountedFork> forks = count(side("one", 100_000, "locks"), side("other", 100_000, "locks"));

        assertThat(forks.get(1).values()).isEqualTo(forks.get(0).values());
    }

    @Test
    void aFailureNamesItsSide() {
        Side broken = side("broken", -1, "");

        assertThatThrownBy(() -> count(side("sound", 10, ""), broken))
                .isInstanceOfSatisfying(
                        SideFailure.class, failure -> assertThat(failure.side()).isEqualTo(broken))
                .hasCauseInstanceOf(IllegalArgumentException.class);
    }

    private List<CountedFork> count(Side... sides) {
        Assignment assignment = new Assignment(Rounds.class, "", "", Map.of(), Map.of(), Map.of());
        try (ForkLauncher launcher = new ForkLauncher(
                assignment, new JvmArguments(List.of()), Duration.ofMinutes(1), false, new KeptForks())) {
            return new CountingForks(launcher)
                    .count(
                            List.of(sides),
                            Workload.PLAIN,
                            new CountRequest(List.of(), Optional.empty(), Optional.empty(), 0),
                            Optional.empty());
        }
    }

    private Side side(String label, int rounds, String setUp) {
        List<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
        Build build = new Build(Path.of(System.getProperty("java.home")), classPath);
        return new Side(
                label,
                false,
                new Side.Environment(build, folder, Optional.empty(), Optional.empty()),
                List.of(),
                Map.of("rounds", String.valueOf(rounds), "setUp", setUp, "label", label));
    }

    public static final class Rounds implements FrontEnd {
        private static final int[] CELLS = new int[400_000];

        @Override
        public void run(ForkJob job) throws Throwable {
            if (System.getProperty("setUp").equals("meets")) {
                Files.createFile(Path.of(System.getProperty("label")));
                while (!Files.exists(Path.of("dear")) || !Files.exists(Path.of("cheap"))) {
                    Thread.sleep(10);
                }
            }
            try (FileChannel file =
                    FileChannel.open(Path.of("port"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                if (System.getProperty("setUp").equals("locks") && file.tryLock() == null) {
                    throw new BindException();
                }
                MethodHandle body = MethodHandles.lookup()
                        .findStatic(Rounds.class, "call", MethodType.methodType(void.class, int.class));
                job.serve(scenario(body));
            }
        }

        static void call(int rounds) {
            Arrays.fill(CELLS, 0, rounds, 1);
        }

        private static BoundScenario scenario(MethodHandle body) {
            int rounds = Integer.getInteger("rounds");
            return new BoundScenario(
                    new BoundScenario.Call(body, List.of(rounds)),
                    List.of(),
                    List.of(),
                    () -> {},
                    () -> {},
                    Map.of(),
                    new CounterTotals(),
                    BoundScenario.Companions.NONE);
        }
    }
}
