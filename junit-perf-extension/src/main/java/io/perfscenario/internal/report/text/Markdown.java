package io.perfscenario.internal.report.text;

import io.perfscenario.internal.report.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts users' text in code spans, where GitHub makes no link, mention or markup of it. */
final class Markdown {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    /** A word or a figure, which means nothing to Markdown. */
    private static final Pattern PLAIN =
            Pattern.compile("\\(?(?:[A-Z]?[a-z']+|[A-Z]{1,4}|[a-z]+/s|\\d[\\d,.]*[kMG%]?|[≥≤])\\)?[,.;:]?");

    private static final Pattern PUNCTUATED = Pattern.compile("(?s)(.+)([,.;:])");

    private static final Pattern QUOTING = Pattern.compile("(?s)([^`]*: )`(.+)`\\.");

    private Markdown() {}

    static String code(String text, int maxLength) {
        return span(PlainText.visible(PlainText.excerpt(text, maxLength)));
    }

    /** A sentence in which all but ordinary words and figures is code, as is what it quotes. It must not start a line. */
    static String prose(String text, int maxLength) {
        Matcher quoting = QUOTING.matcher(text);
        return quoting.matches()
                ? words(quoting.group(1), maxLength) + code(quoting.group(2), maxLength) + "."
                : words(text, maxLength);
    }

    private static String words(String text, int maxLength) {
        List<String> words = new ArrayList<>();
        for (String word : PlainText.visible(PlainText.excerpt(text, maxLength)).split(" +", -1)) {
            Matcher punctuated = PUNCTUATED.matcher(word);
            if (word.isEmpty() || PLAIN.matcher(word).matches()) {
                words.add(word);
            } else {
                words.add(punctuated.matches() ? span(punctuated.group(1)) + punctuated.group(2) : span(word));
            }
        }
        return String.join(" ", words);
    }

    private static String span(String shown) {
        int longest = BACKTICKS
                .matcher(shown)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        String fence = "`".repeat(longest + 1);
        String padding = longest > 0 || shown.isEmpty() || shown.startsWith(" ") ? " " : "";
        return fence + padding + shown + padding + fence;
    }
}
