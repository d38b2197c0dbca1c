package io.perfscenario.internal.platform;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The names that are one typing slip from a name. JUnit cannot list its parameters, so each has to be asked for. */
final class Typos {
    private static final List<String> KEYS = List.of("abcdefghijklmnopqrstuvwxyz._-".split(""));

    private Typos() {}

    static Set<String> of(String name) {
        Set<String> typos = new LinkedHashSet<>(List.of(name.toLowerCase(Locale.ROOT)));
        for (int i = 0; i <= name.length(); i++) {
            String before = name.substring(0, i);
            String rest = name.substring(i);
            for (String typed : KEYS) {
                typos.add(before + typed + rest);
                if (!rest.isEmpty()) {
                    typos.add(before + typed + rest.substring(1));
                }
            }
            if (!rest.isEmpty()) {
                typos.add(before + rest.substring(1));
                typos.add(before + Character.toUpperCase(rest.charAt(0)) + rest.substring(1));
            }
            if (rest.length() > 1) {
                typos.add(before + rest.charAt(1) + rest.charAt(0) + rest.substring(2));
            }
        }
        typos.remove(name);
        return typos;
    }
}
