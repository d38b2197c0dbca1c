package io.perfscenario;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final String INTERNAL = "io.perfscenario.internal.";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.perfscenario");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model     |
            protocol  | model
            worker    | model protocol
            measure   | model protocol worker
            stats     | model
            profile   | model
            store     | model
            reference | model store
            report    | model store
            run       | model protocol worker measure stats profile store reference report
            jupiter   | model protocol worker measure reference report run
            """)
    void eachPackageKnowsOnlyWhatItsJobNeeds(String name, String known) {
        Set<String> allowed = new HashSet<>(List.of((name + " " + Objects.toString(known, "")).split(" ", -1)));

        assertThat(PRODUCT.stream()
                        .filter(type -> type.getPackageName().equals(INTERNAL + name))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(dependency -> dependency.getTargetClass().getPackageName())
                        .filter(target -> target.startsWith(INTERNAL))
                        .map(target -> target.substring(INTERNAL.length())))
                .isNotEmpty()
                .isSubsetOf(allowed);
    }

    @Test
    void internalPackagesHaveNoCycles() {
        slices().matching(INTERNAL + "(*)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheBridgeKnowsJUnit() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.perfscenario", INTERNAL + "jupiter")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.junit..")
                .check(PRODUCT);
    }

    @Test
    void statisticsUseNoFilesClocksOrRandomness() {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + "stats")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.io..", "java.nio..", "java.lang.management..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(System.class, Clock.class)
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callConstructor(Random.class)
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({
        "com.google.gson.., internal.store",
        "org.apache.commons.math3.., internal.stats",
        "com.samskivert.., internal.report",
        "org.assertj.., assertj"
    })
    void eachLibraryStaysInOnePackage(String library, String owner) {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.perfscenario." + owner)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(PRODUCT);
    }

    @Test
    void everythingOutsideTheApiIsInternal() {
        classes()
                .should()
                .resideInAnyPackage("io.perfscenario", "io.perfscenario.assertj", INTERNAL + "*")
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .allSatisfy(it -> assertThat(it.isAnnotatedWith(NullMarked.class))
                        .as(it.getName())
                        .isTrue());
    }
}
