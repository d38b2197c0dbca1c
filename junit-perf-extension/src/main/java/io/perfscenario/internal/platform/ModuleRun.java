package io.perfscenario.internal.platform;

/** Stands for {@link Session} in a comment of the flow. */
public interface ModuleRun {
    void save();
}
