package io.perfscenario.cli.bisect;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.git.Git;
import io.perfscenario.internal.plan.ScenarioName;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The one version of the scenario that runs on every commit.
 *
 * @param commit the commit that it is taken from
 * @param module the module's path in the repository, with a closing slash unless it is empty
 * @param sourceSet the folder under {@code src}, such as {@code test}
 */
public record ScenarioSource(ScenarioName name, String commit, String module, String sourceSet) {
    private static final Pattern SELECTOR = Pattern.compile("(([\\p{L}\\d_.]+)[\\p{L}\\d_$]*)#([^#]+)");

    /** Takes it from the bad commit, or from HEAD if it was written later. */
    public static ScenarioSource find(Git git, Path within, String test, Commit bad) {
        Matcher selector = SELECTOR.matcher(test);
        if (!selector.matches()) {
            throw new PerfException(
                    "--test is \"" + test + "\". Write Class#method, package.Class#method or Outer$Nested#method.");
        }
        Pattern source = Pattern.compile("(|.*/)src/(?!main/)([^/]+)/(?:java|kotlin|groovy|scala)/((?:.*/)?)"
                + Pattern.quote(selector.group(2).replace('.', '/')) + "\\.(?:java|kt|groovy|scala)");
        String folder = git.run("-C", within.toAbsolutePath().toString(), "rev-parse", "--show-prefix");
        for (String commit :
                Stream.concat(Stream.of(bad.id()), git.commit("HEAD").stream()).toList()) {
            List<Matcher> files = git.names("ls-tree", "-r", "-z", "--name-only", commit).stream()
                    .filter(file -> file.startsWith(folder))
                    .map(source::matcher)
                    .filter(Matcher::matches)
                    .toList();
            if (files.size() > 1) {
                throw new PerfException(selector.group(2) + " could be any of "
                        + files.stream().map(Matcher::group).toList()
                        + ". Add its package, or name its module with --project.");
            }
            if (files.size() == 1) {
                Matcher file = files.get(0);
                String testClass = file.group(3).replace('/', '.') + selector.group(1);
                return new ScenarioSource(
                        new ScenarioName(test, test, testClass, selector.group(3)),
                        commit,
                        file.group(1),
                        file.group(2));
            }
        }
        throw new PerfException("Neither the bad commit nor HEAD has a test source for " + selector.group(2) + " under "
                + within + ". Check the name, and commit the scenario.");
    }

    String folder() {
        return module + "src/" + sourceSet;
    }
}
