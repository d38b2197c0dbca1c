package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.measure.CountedFork;
import io.perfscenario.internal.protocol.WorkSample;
import io.perfscenario.internal.result.BaseCount;
import io.perfscenario.internal.result.FileNames;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.stats.CountJudge;
import io.perfscenario.internal.stats.WorkChange;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The counts of a commit, in the cache. The data or the properties may have changed since, so one is used only if this
 * build's count repeats it: no such change would offset a change of code that exactly.
 */
record CachedCounts(Trial trial) {

    /** What counting the variant's reference would give, if the cache shows that. */
    Optional<CountedFork> find(TrialVariant variant) {
        CountedFork now = variant.now().counts().get(0);
        WorkSample count = now.count();
        return file(variant)
                .flatMap(file -> Json.tryRead(file, BaseCount.class))
                .filter(base -> base.calls().equals(count.calls())
                        && base.values()
                                .metrics()
                                .keySet()
                                .equals(count.metrics().keySet())
                        && CountJudge.repeats(List.of(base.values(), now.values()))
                        && WorkChange.between(List.of(now.values()), List.of(base.values()))
                                .isSame())
                .map(base -> new CountedFork(
                        new WorkSample(
                                count.calls(),
                                base.values().metrics(),
                                count.graph(),
                                count.coarse(),
                                count.uncounted()),
                        now.jvm(),
                        now.loaded(),
                        now.usedOtherProcess()));
    }

    CountedFork keep(TrialVariant variant, CountedFork reference) {
        file(variant)
                .filter(any -> reference.count().uncounted().isEmpty())
                .ifPresent(
                        file -> Json.write(file, new BaseCount(reference.count().calls(), reference.values())));
        return reference;
    }

    /** A trial that is only counted needs a real fork of the reference, to see that the scenario runs on it. */
    private Optional<Path> file(TrialVariant variant) {
        String name = FileNames.of(trial.scenario().name().key() + "/" + variant.name());
        return trial.comparison()
                .reference()
                .filter(any -> trial.isTimed())
                .flatMap(Reference::base)
                .map(base -> base.workTree().checkout().resolveSibling("counts").resolve(name + ".json"));
    }
}
