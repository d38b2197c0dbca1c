package io.perfscenario.internal.report;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps users' text from acting as anything but text in a terminal or a CI log. */
public final class PlainText {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    private PlainText() {}

    /** The text on one line, with line breaks and other control characters spelt out. */
    public static String visible(String text) {
        return CONTROL.matcher(text)
                .replaceAll(
                        found -> Matcher.quoteReplacement(spelt(found.group().charAt(0))));
    }

    /** Cuts out the middle, because names that start alike differ in their last arguments. */
    public static String excerpt(String text, int maxLength) {
        if (text.codePointCount(0, text.length()) <= maxLength) {
            return text;
        }
        int tail = maxLength / 3;
        return text.substring(0, text.offsetByCodePoints(0, maxLength - tail - 1)) + "…"
                + text.substring(text.offsetByCodePoints(text.length(), -tail));
    }

    /** One line for a log, in which neither GitHub, Azure nor TeamCity finds a command. */
    public static String logLine(String text) {
        return visible(text).replaceFirst("^(\\s*)::", "$1\\\\::").replaceAll("##(?=\\w*\\[)", "#\\\\#");
    }

    /** Several lines for a log. */
    public static String logLines(String text) {
        return text.replace("\t", "    ").lines().map(PlainText::logLine).collect(Collectors.joining("\n"));
    }

    private static String spelt(char control) {
        return switch (control) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(control);
        };
    }
}
