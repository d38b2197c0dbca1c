package io.perfscenario.internal.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Another build, ready to run today's scenario code.
 *
 * @param description for messages and result files, such as {@code origin/main at 3fa9c1e}; never a whole path
 * @param mustLoad the entries that make it another build: if it has any and a scenario loads a class from none of
 *     them, nothing was compared
 * @param base the commit that it was built from, if it is one
 */
public record Reference(String description, Build build, List<Path> mustLoad, Optional<Base> base) {

    /**
     * A commit's own files.
     *
     * @param module the scenario's module in the commit's checkout
     * @param tests the folders of the module's tests, classes first; empty if it has none, or they do not compile
     * @param ownCopy the build as it was committed, with those tests
     */
    public record Base(String commit, Path module, List<Path> tests, Build ownCopy, WorkTree workTree) {
        public Optional<Path> testClasses() {
            return tests.stream().findFirst();
        }
    }
}
