package io.perfscenario.internal.report.html;

import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.Phrases;
import java.util.List;
import java.util.stream.Collectors;

/** The part of a scenario's section that says where the time or the allocation went. */
record CauseView(String subject, boolean compared, List<Gain> gains, String under, List<FlameGraph> flame) {
    private static final int MAX_GAINS = 8;

    /** {@code width} is a percentage of the largest gain. */
    record Gain(String name, String method, String amount, String share, double width) {}

    static CauseView of(Cause cause) {
        boolean compared = cause.reference().isPresent();
        String sign = compared ? "+" : "";
        double largest = cause.gains().stream()
                .mapToDouble(Cause.Gain::perOperation)
                .max()
                .orElse(0);
        List<Gain> gains = cause.gains().stream()
                .filter(gain -> gain.perOperation() > 0)
                .limit(MAX_GAINS)
                .map(gain -> new Gain(
                        Figures.method(gain.method()),
                        gain.method(),
                        sign + FlameGraph.cost(cause, gain.perOperation()),
                        (gain.share() < 1000 ? sign : "") + Figures.percent(gain.share()),
                        100 * gain.perOperation() / largest))
                .toList();
        return new CauseView(
                Phrases.subject(cause),
                compared,
                gains,
                cause.under().stream().map(Figures::method).collect(Collectors.joining(" › ")),
                FlameGraph.of(cause).stream().toList());
    }
}
