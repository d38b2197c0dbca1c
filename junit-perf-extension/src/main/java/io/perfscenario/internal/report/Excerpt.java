package io.perfscenario.internal.report;

/** Shortens users' text. */
public final class Excerpt {
    private Excerpt() {}

    /** Cuts out the middle, because names that start alike differ in their last arguments. */
    public static String of(String text, int maxLength) {
        if (text.codePointCount(0, text.length()) <= maxLength) {
            return text;
        }
        int tail = maxLength / 3;
        return text.substring(0, text.offsetByCodePoints(0, maxLength - tail - 1)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), -tail));
    }
}
