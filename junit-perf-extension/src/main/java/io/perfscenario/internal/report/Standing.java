package io.perfscenario.internal.report;

import io.perfscenario.Verdict;
import io.perfscenario.internal.model.Check;

/** How a scenario ended, as the reports show it. Worst first. */
enum Standing {
    ERROR("Error", "!", "\uD83D\uDCA5"),
    REGRESSED("Regressed", "✕", "❌"),
    INCONCLUSIVE("Inconclusive", "?", "❓"),
    NOT_COMPARED("Not compared", "–", "➖"),
    RECORDED("Recorded", "+", "➖"),
    PASSED("Passed", "✓", "✅");

    private final String label;
    private final String sign;
    private final String emoji;

    Standing(String label, String sign, String emoji) {
        this.label = label;
        this.sign = sign;
        this.emoji = emoji;
    }

    static Standing of(Verdict verdict) {
        return switch (verdict) {
            case PASSED -> PASSED;
            case REGRESSED -> REGRESSED;
            case INCONCLUSIVE -> INCONCLUSIVE;
            case RECORDED -> RECORDED;
            case NOT_COMPARED -> NOT_COMPARED;
        };
    }

    static Standing of(Check.Status status) {
        return switch (status) {
            case HOLDS -> PASSED;
            case OPEN -> INCONCLUSIVE;
            case BROKEN -> REGRESSED;
        };
    }

    String label() {
        return label;
    }

    String sign() {
        return sign;
    }

    String emoji() {
        return emoji;
    }

    /** Its CSS class. */
    String tone() {
        return switch (this) {
            case ERROR, REGRESSED -> "bad";
            case INCONCLUSIVE -> "open";
            case NOT_COMPARED, RECORDED -> "none";
            case PASSED -> "good";
        };
    }
}
