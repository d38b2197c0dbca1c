package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.Profile;
import io.perfscenario.internal.report.Figures;
import io.perfscenario.internal.report.PlainText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;

/**
 * This build's call tree, callers on top. A box is as wide as its cost now, and is marked with how much that differs
 * from the cost of the same call path in the reference.
 */
public record FlameGraph(String subject, boolean compared, int rows, List<Box> boxes) {
    private static final int MAX_BOXES = 400;

    /** A difference below this share of the whole is within a profile's sampling error. */
    private static final double NOTICEABLE = 0.03;

    /** {@code left} and {@code width} are percentages; {@code tone} is a CSS class. */
    public record Box(int row, double left, double width, String tone, String change, String name, String detail) {
        String arrow() {
            return change.isEmpty() ? "" : change.startsWith("+") ? "▲ " : "▼ ";
        }
    }

    public static Optional<FlameGraph> of(Cause cause) {
        double whole = cause.now().total();
        if (cause.now().tree().isEmpty() || whole <= 0) {
            return Optional.empty();
        }
        Map<List<String>, Double> now = cause.now().paths();
        Map<List<String>, Double> before =
                cause.reference().map(Profile.Costs::paths).orElse(Map.of());
        // Of callers that all the cost passes through, only the innermost tells anything.
        List<String> root = now.keySet().stream()
                .filter(path -> now.getOrDefault(path, 0.0) >= 0.995 * whole)
                .reduce(List.of(), (outer, inner) -> inner);
        // Where each box's next callee starts.
        Map<List<String>, Double> free = new HashMap<>();
        List<Box> boxes = new ArrayList<>();
        now.forEach((path, cost) -> {
            int row = path.size() - root.size();
            if (row >= 0 && path.subList(0, root.size()).equals(root) && boxes.size() < MAX_BOXES) {
                double left = row == 0 ? 0 : free.merge(path.subList(0, path.size() - 1), cost, Double::sum) - cost;
                free.put(path, left);
                String method = path.isEmpty() ? "all" : PlainText.excerpt(path.get(path.size() - 1), 160);
                boxes.add(box(cause, method, row, left, cost, before.getOrDefault(path, 0.0)));
            }
        });
        String subject = cause.unit() == Metric.Unit.BYTES ? "allocation" : "time";
        int rows = boxes.stream().mapToInt(Box::row).max().orElse(0) + 1;
        return Optional.of(new FlameGraph(subject, cause.reference().isPresent(), rows, boxes));
    }

    private static Box box(Cause cause, String method, int row, double left, double cost, double before) {
        DoubleFunction<String> print = cause.unit() == Metric.Unit.BYTES ? Figures::bytes : Figures::time;
        boolean compared = cause.reference().isPresent();
        double whole = cause.now().total();
        double rise = cost - before;
        String tone = "same";
        String change = "";
        // A change that is small for the size of its box is sampling noise from the callees.
        if (compared && Math.abs(rise) >= Math.max(NOTICEABLE * whole, 0.05 * cost)) {
            tone = rise < 0 ? "less" : rise > 0.6 * cost ? "more3" : rise > 0.3 * cost ? "more2" : "more1";
            change = (rise < 0 ? "−" : "+") + print.apply(Math.abs(rise));
        }
        String detail = method + ": " + print.apply(cost) + (compared ? ", was " + print.apply(before) : "");
        return new Box(row, 100 * left / whole, 100 * cost / whole, tone, change, Figures.method(method), detail);
    }
}
