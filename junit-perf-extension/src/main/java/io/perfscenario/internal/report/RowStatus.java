package io.perfscenario.internal.report;

import io.perfscenario.Verdict;

/** How a scenario ended, as the reports show it. Worst first. */
public enum RowStatus {
    ERROR("Error", "!", "\uD83D\uDCA5", "bad"),
    REGRESSED("Regressed", "✕", "❌", "bad"),
    INCONCLUSIVE("Inconclusive", "?", "❓", "open"),
    REMOVED("Removed", "!", "⚠️", "open"),
    NOT_RUN("Not run", "!", "⚠️", "open"),
    NOT_COMPARED("Not compared", "–", "➖", "none"),
    RECORDED("Recorded", "+", "➖", "none"),
    SKIPPED("Skipped", "–", "➖", "none"),
    IMPROVED("Improved", "↑", "\uD83D\uDE80", "good"),
    PASSED("Passed", "✓", "✅", "good"),
    UNCHANGED("Unchanged", "=", "✅", "good");

    public final String label;
    final String sign;
    public final String emoji;
    /** Its CSS class. */
    final String tone;

    RowStatus(String label, String sign, String emoji, String tone) {
        this.label = label;
        this.sign = sign;
        this.emoji = emoji;
        this.tone = tone;
    }

    static RowStatus of(Verdict verdict) {
        return switch (verdict) {
            case PASSED -> PASSED;
            case REGRESSED -> REGRESSED;
            case INCONCLUSIVE -> INCONCLUSIVE;
            case RECORDED -> RECORDED;
            case NOT_COMPARED -> NOT_COMPARED;
        };
    }

    public boolean isPass() {
        return this == IMPROVED || this == PASSED || this == UNCHANGED;
    }

    boolean ran() {
        return this != REMOVED && this != NOT_RUN && this != SKIPPED;
    }

    public boolean hasResult() {
        return ran() && this != ERROR;
    }
}
