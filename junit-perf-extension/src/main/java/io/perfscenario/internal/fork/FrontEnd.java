package io.perfscenario.internal.fork;

/** Reaches a scenario in a fork. An implementation has a public constructor without parameters. */
public interface FrontEnd {
    /**
     * Sets up the scenario that the job's assignment names, hands it to {@link ForkJob#serve}, and cleans up. It returns
     * without serving if this build has no such scenario.
     */
    void run(ForkJob job) throws Throwable;
}
