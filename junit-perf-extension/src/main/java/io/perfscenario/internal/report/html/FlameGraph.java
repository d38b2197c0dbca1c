package io.perfscenario.internal.report.html;

import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.profile.Cause;
import io.perfscenario.internal.profile.StackTree;
import io.perfscenario.internal.report.Excerpt;
import io.perfscenario.internal.report.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;

/**
 * This build's call tree, callers on top. A box is as wide as its cost now, and is marked with how much that differs
 * from the cost of the same call path in the reference.
 */
public record FlameGraph(int rows, List<Box> boxes) {
    private static final int MAX_BOXES = 400;
    private static final int MAX_ROWS = 60;
    private static final double NARROWEST = 0.004;

    /** A difference below this share of the whole is within a profile's sampling error. */
    private static final double NOTICEABLE = 0.03;

    /** {@code left} and {@code width} are percentages; {@code tone} is a CSS class. */
    public record Box(int row, double left, double width, String tone, String change, String name, String detail) {
        String arrow() {
            return change.isEmpty() ? "" : change.startsWith("+") ? "▲ " : "▼ ";
        }
    }

    private record Place(String method, StackTree now, StackTree before, int row, double left) {}

    public static Optional<FlameGraph> of(Cause cause) {
        StackTree now = StackTree.of(cause.now());
        StackTree before = cause.reference().map(StackTree::of).orElseGet(StackTree::new);
        if (now.callees().isEmpty() || now.cost() <= 0) {
            return Optional.empty();
        }
        double whole = now.cost();
        // Of callers that all the cost passes through, only the innermost tells anything.
        Place root = new Place("all", now, before, 0, 0);
        for (List<Place> below = children(root); below.size() == 1; below = children(root)) {
            Place only = below.get(0);
            if (only.now().cost() < 0.995 * whole) {
                break;
            }
            root = new Place(only.method(), only.now(), only.before(), 0, 0);
        }
        List<Box> boxes = new ArrayList<>();
        // Widest first, so that a full graph drops what matters least. A caller is always placed before its callees.
        PriorityQueue<Place> waiting = new PriorityQueue<>(
                Comparator.comparingDouble(place -> -place.now().cost()));
        waiting.add(root);
        while (!waiting.isEmpty() && boxes.size() < MAX_BOXES) {
            Place place = waiting.remove();
            if (place.now().cost() >= NARROWEST * whole && place.row() < MAX_ROWS) {
                boxes.add(box(cause, place, whole));
                waiting.addAll(children(place));
            }
        }
        return Optional.of(
                new FlameGraph(boxes.stream().mapToInt(Box::row).max().orElse(0) + 1, boxes));
    }

    static String cost(Cause cause, double amount) {
        return cause.unit() == Metric.Unit.BYTES ? Figures.bytes(amount) : Figures.time(amount);
    }

    private static List<Place> children(Place parent) {
        List<Place> places = new ArrayList<>();
        double left = parent.left();
        for (Map.Entry<String, StackTree> child : parent.now().callees().entrySet()) {
            StackTree before = parent.before().callee(child.getKey());
            places.add(new Place(child.getKey(), child.getValue(), before, parent.row() + 1, left));
            left += child.getValue().cost();
        }
        return places;
    }

    private static Box box(Cause cause, Place place, double whole) {
        double cost = place.now().cost();
        double rise = cost - place.before().cost();
        String tone = "same";
        String change = "";
        // A change that is small for the size of its box is sampling noise from the callees.
        if (cause.reference().isPresent() && Math.abs(rise) >= Math.max(NOTICEABLE * whole, 0.05 * cost)) {
            tone = rise < 0 ? "less" : rise > 0.6 * cost ? "more3" : rise > 0.3 * cost ? "more2" : "more1";
            change = (rise < 0 ? "−" : "+") + cost(cause, Math.abs(rise));
        }
        String method = Excerpt.of(place.method(), 160);
        String detail = method + ": " + cost(cause, cost)
                + (cause.reference().isPresent()
                        ? ", was " + cost(cause, place.before().cost())
                        : "");
        return new Box(
                place.row(),
                100 * place.left() / whole,
                100 * cost / whole,
                tone,
                change,
                Figures.method(method),
                detail);
    }
}
