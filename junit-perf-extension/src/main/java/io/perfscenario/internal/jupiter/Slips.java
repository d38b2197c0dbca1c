package io.perfscenario.internal.jupiter;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The names that are one typing slip from a name. JUnit cannot list its parameters, so each has to be asked for. */
final class Slips {
    private static final List<String> KEYS = List.of("abcdefghijklmnopqrstuvwxyz._-".split(""));

    private Slips() {}

    static Set<String> of(String name) {
        Set<String> slips = new LinkedHashSet<>(List.of(name.toLowerCase(Locale.ROOT)));
        for (int i = 0; i <= name.length(); i++) {
            String before = name.substring(0, i);
            String rest = name.substring(i);
            for (String typed : KEYS) {
                slips.add(before + typed + rest);
                if (!rest.isEmpty()) {
                    slips.add(before + typed + rest.substring(1));
                }
            }
            if (!rest.isEmpty()) {
                slips.add(before + rest.substring(1));
                slips.add(before + Character.toUpperCase(rest.charAt(0)) + rest.substring(1));
            }
            if (rest.length() > 1) {
                slips.add(before + rest.charAt(1) + rest.charAt(0) + rest.substring(2));
            }
        }
        slips.remove(name);
        return slips;
    }
}
