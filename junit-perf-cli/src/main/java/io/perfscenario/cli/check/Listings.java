package io.perfscenario.cli.check;

import io.perfscenario.internal.build.git.SourceScenarios;
import io.perfscenario.internal.plan.ScenarioName;
import java.nio.file.Path;
import java.util.List;

/**
 * Matches the scenarios in the sources with those that JUnit has listed, to find the modules and source sets that it
 * never saw. JUnit lists a class whole, and sources do not tell exact names, so the match is by class.
 */
final class Listings {
    /** One scenario in JUnit's list for a module. */
    record Listed(Path module, String key, String title) {
        /** The title tells if a {@code baseline} attribute replaces the key, and the key tells of a JMH suite. */
        boolean isInClassOf(ScenarioName declared) {
            String type = declared.testClass();
            return key.startsWith(type + "#") || title.startsWith(type.substring(type.lastIndexOf('.') + 1) + ".");
        }

        boolean accountsFor(SourceScenarios.Declared declared) {
            return module.equals(declared.module()) && isInClassOf(declared.name());
        }

        boolean resembles(ScenarioName declared) {
            return isInClassOf(declared) || (title + "(").contains("." + declared.method() + "(");
        }
    }

    private Listings() {}

    static List<SourceScenarios.Declared> unlisted(List<SourceScenarios.Declared> declared, List<Listed> listed) {
        // Such as a class in a file of another name, or one that is compiled or inherited from another module.
        List<Listed> declaredElsewhere = listed.stream()
                .filter(found -> declared.stream().noneMatch(found::accountsFor))
                .toList();
        return declared.stream()
                .filter(scenario -> listed.stream().noneMatch(found -> found.accountsFor(scenario)))
                .filter(scenario -> declaredElsewhere.stream().noneMatch(found -> found.resembles(scenario.name())))
                .toList();
    }
}
