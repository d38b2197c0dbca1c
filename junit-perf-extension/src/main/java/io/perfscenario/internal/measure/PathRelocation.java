package io.perfscenario.internal.measure;

import io.perfscenario.internal.os.Folders;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Rewrites each path into the work tree, in a property, a variable or a JVM flag, so that it leads to a copy. */
final class PathRelocation {
    private static final Pattern OF_THE_JVM =
            Pattern.compile("java\\.(class\\.path|home|io\\.tmpdir)|user\\.(dir|home)|(sun|perf)\\..*");

    private final Map<String, String> spellings = new LinkedHashMap<>();
    private final Pattern anySpelling;

    /** The work tree may have several names, as through a link. */
    PathRelocation(List<Path> workTree, Path copy) {
        for (Path top : workTree) {
            spellings.put(top.toString(), copy.toString());
            spellings.putIfAbsent(Folders.portable(top), Folders.portable(copy));
            spellings.putIfAbsent(inUrl(top), inUrl(copy));
        }
        anySpelling = Pattern.compile(spellings.keySet().stream()
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?<![\\w.-])(?:", ")(?![\\w.-])")));
    }

    private static String inUrl(Path folder) {
        return folder.toUri().getRawPath().replaceFirst("/$", "");
    }

    String ofValue(String name, String value) {
        return OF_THE_JVM.matcher(name).matches()
                ? value
                : anySpelling
                        .matcher(value)
                        .replaceAll(found -> Matcher.quoteReplacement(spellings.getOrDefault(found.group(), "")));
    }

    /** An agent stays where it is unless the copy has one of its own. */
    String ofFlag(String flag) {
        String moved = ofValue(flag.replaceFirst("(?s)^-D([^=]*).*", "$1"), flag);
        return flag.startsWith("-D") || new File(moved.replaceFirst("(?s)^[^:]*:([^=]*).*", "$1")).exists()
                ? moved
                : flag;
    }
}
