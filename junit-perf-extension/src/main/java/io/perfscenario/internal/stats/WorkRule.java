package io.perfscenario.internal.stats;

import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;

/** Decides a limit on time that {@link Rule} leaves open, where counted work says the same as the timing. */
public final class WorkRule {
    static final int MIN_FORKS = 2;

    /** Together these put the loss to rule out at 85% for a floor of 90%, and at 97% for one of 98%. */
    private static final double SLACK_SHARE = 0.54;

    private static final double MOST_SLACK = 0.057;

    private static final double PASS_RISK = 0.01;
    private static final double FAIL_RISK = 0.005;

    private WorkRule() {}

    /** Work says nothing of the few slowest calls, nor of a limit that asks for a gain. */
    public static boolean appliesTo(Limit limit) {
        return limit.needsReference()
                && limit.metric().isTimed()
                && limit.metric().noise() != Metric.Noise.TAIL
                && limit.excess(limit.expected()) < 1;
    }

    static Check.Status judge(Limit limit, Estimate estimate, WorkChange work, int forks, int limits) {
        if (!appliesTo(limit) || forks < MIN_FORKS) {
            return Check.Status.OPEN;
        }
        Limit halfway = moved(limit, -distance(limit) / 2);
        // JVMs settle at levels of speed, so two pairs can agree by luck. They get half the room for error.
        double room = forks == MIN_FORKS ? 0.5 : 1;
        Limit nearNoChange = moved(limit, -distance(limit) * (1 - room / 2));
        if (work.isSame()
                && nearNoChange.excess(estimate.value()) <= 1
                && limit.excess(estimate.worst(limit, 0.5)) <= 1
                && lossToRuleOut(limit).excess(estimate.worst(limit, PASS_RISK)) <= 1) {
            return Check.Status.HOLDS;
        }
        return work.repeats()
                        && isPast(limit, work)
                        && limit.excess(estimate.best(limit, 0.5)) > 1
                        && halfway.excess(estimate.best(limit, room * FAIL_RISK / limits)) > 1
                ? Check.Status.BROKEN
                : Check.Status.OPEN;
    }

    /** Whether time that rose as the work did would break the limit. */
    public static boolean isPast(Limit limit, WorkChange work) {
        return appliesTo(limit) && limit.excess(limit.metric().higherIsBetter() ? 1 / work.ratio() : work.ratio()) > 1;
    }

    /** The limit that the confidence bound has to keep where work is the same. */
    public static Limit lossToRuleOut(Limit limit) {
        return moved(limit, Math.min(MOST_SLACK, SLACK_SHARE * distance(limit)));
    }

    private static double distance(Limit limit) {
        return -Math.log(limit.excess(limit.expected()));
    }

    /** Looser by a logarithm. */
    private static Limit moved(Limit limit, double by) {
        return limit.scaledBy(Math.exp(limit.kind() == Limit.Kind.FLOOR ? -by : by));
    }
}
