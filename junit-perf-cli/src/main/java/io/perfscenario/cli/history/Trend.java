package io.perfscenario.cli.history;

import io.perfscenario.cli.history.LeastSquares.Piece;
import java.time.Instant;
import java.util.List;

/**
 * A series, the levels and slopes that fit its logarithms, and the changes among them.
 *
 * @param pieces empty if the series is too short to judge
 * @param changes oldest first
 */
public record Trend(Series series, List<Piece> pieces, List<ChangePoint> changes) {
    public static final int FEWEST_POINTS = 6;

    public boolean isJudged() {
        return !pieces.isEmpty();
    }

    public boolean isRegressed() {
        return changes.stream().anyMatch(ChangePoint::isRegression);
    }

    public Trend withChangesAfter(Instant date) {
        return new Trend(
                series,
                pieces,
                changes.stream()
                        .filter(change -> change.until().date().isAfter(date))
                        .toList());
    }
}
