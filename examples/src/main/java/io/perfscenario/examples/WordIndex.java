package io.perfscenario.examples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A sorted list of words that can be searched by prefix. It is safe for several threads to read. */
public final class WordIndex {
    private final String[] words;
    private final boolean scans = "scan".equals(System.getProperty("index.search"));

    public WordIndex(List<String> words) {
        this.words = words.stream().sorted().distinct().toArray(String[]::new);
    }

    /** So many made-up words, the same each time. */
    public static List<String> sampleWords(int count) {
        Random random = new Random(1);
        return Stream.generate(() -> new String(random.ints(8, 'a', 'z' + 1).toArray(), 0, 8))
                .limit(count)
                .toList();
    }

    public boolean contains(String word) {
        return Arrays.binarySearch(words, word) >= 0;
    }

    public List<String> startingWith(String prefix) {
        return search(prefix).found();
    }

    /** What a search found, and how many words it read in order. */
    public record Search(List<String> found, int wordsRead) {}

    public Search search(String prefix) {
        int position = scans ? 0 : Arrays.binarySearch(words, prefix);
        int first = position < 0 ? -position - 1 : position;
        List<String> found = new ArrayList<>();
        int next = first;
        for (; next < words.length && (words[next].startsWith(prefix) || words[next].compareTo(prefix) < 0); next++) {
            if (words[next].startsWith(prefix)) {
                found.add(words[next]);
            }
        }
        return new Search(found, next - first);
    }
}
