package io.perfscenario.internal.measure;

import io.perfscenario.internal.measure.ForkLifeCycle.Launch;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.CountedCalls;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.protocol.CountRequest;
import io.perfscenario.internal.protocol.WorkSample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Counts the work of a scenario's calls. */
public record CountingForks(ForkLauncher launcher) {
    /**
     * Counts one fork of each side, as many at once as cores and memory allow. Unless the request gives the calls, all
     * make those that the first chooses.
     */
    public List<CountedFork> count(List<Side> sides, Workload workload, CountRequest request, Optional<Integer> slot) {
        List<CountedFork> counted = new ArrayList<>();
        int most = Runtime.getRuntime().availableProcessors();
        while (counted.size() < sides.size()) {
            List<Side> some = sides.subList(counted.size(), Math.min(sides.size(), counted.size() + most));
            while (some.size() > 1 && launcher.lifeCycle().lacksMemoryFor(some)) {
                some = some.subList(0, some.size() - 1);
            }
            CountRequest same = counted.isEmpty()
                    ? request
                    : request.orCalls(counted.get(0).sample().calls());
            try {
                counted.addAll(
                        countTogether(some, workload, same, some.size() == sides.size() ? slot : Optional.empty()));
            } catch (SideFailure failure) {
                if (some.size() == 1 || !FailureHints.isTaken(failure.thrown())) {
                    throw failure;
                }
                // A scenario that is only counted need not be able to run beside itself.
                most = 1;
            }
        }
        return counted;
    }

    private List<CountedFork> countTogether(
            List<Side> sides, Workload workload, CountRequest request, Optional<Integer> slot) {
        return launcher.use(launcher.key(slot, sides, request.patterns()), sides, group -> {
            List<String> flags =
                    group.isReused() ? List.of() : Io.get(() -> group.agent().installCounting(request));
            Launch launch = new Launch(Assignment.Job.COUNT, workload, flags, true, false);
            group.keep();
            return launcher.run(sides, group, launch, forks -> countAtOnce(forks, request, group.isReused()));
        });
    }

    private Io<List<CountedFork>> countAtOnce(List<Fork> forks, CountRequest request, boolean reused) {
        Fork first = forks.get(0).tell(request);
        CountRequest same = request.calls().isPresent() ? request : request.orCalls(first.answer(CountedCalls.class));
        forks.stream().skip(1).forEach(fork -> fork.tell(same));
        Map<Fork, WorkSample> counts = new HashMap<>();
        for (Fork fork : forks) {
            counts.put(fork, fork.answer(WorkSample.class));
            fork.process().noteChildren();
        }
        return () -> forks.stream()
                .map(fork -> new CountedFork(
                        Objects.requireNonNull(counts.get(fork)),
                        fork.jvm(),
                        launcher.loaded(fork),
                        launcher.startedProcess(fork),
                        reused))
                .toList();
    }
}
