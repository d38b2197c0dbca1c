package io.perfscenario.internal.compare;

import io.perfscenario.internal.measure.SideFailure;
import java.util.List;

/** What the first forks have shown to be wrong with a comparison. */
public sealed interface Misfit {
    /** The scenario failed on the reference before it had run there once. */
    record ReferenceFailed(SideFailure failure) implements Misfit {}

    /** The reference gave the scenario no class of its own. */
    record SameCode() implements Misfit {}

    /** The forks differ from the baseline's in a way that only a running JVM tells. */
    record OtherJvm(List<String> differences) implements Misfit {}
}
