package io.perfscenario;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.perfscenario.internal.os.Folders;
import java.io.File;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
            plan     |
            os       |
            stats    | plan
            profile  | plan stats
            result   | plan os stats profile
            protocol | plan os stats profile result
            fork     | plan os stats profile result protocol
            build    | plan os result
            fingerprint | plan os result build
            reach    | os profile result protocol build
            measure  | plan os stats result protocol fork build reach
            report   | plan os stats profile result build
            compare  | plan os result protocol fork build fingerprint measure report
            evidence | plan os stats profile result protocol build reach measure compare
            explain  | plan os stats profile result protocol build measure report compare evidence
            flow     | plan os stats profile result protocol fork build fingerprint reach measure report compare evidence explain
            platform | plan os result protocol build measure report compare flow
            jupiter  | plan os protocol fork build compare flow platform
            """)
    void eachPackageKnowsOnlyWhatItsJobNeeds(String name, String known) {
        Set<String> allowed = new HashSet<>(List.of((name + " " + Objects.toString(known, "")).split(" ", -1)));

        assertThat(PRODUCT.stream()
                        .filter(type -> (type.getPackageName() + ".").startsWith(INTERNAL + name + "."))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(dependency -> dependency.getTargetClass().getPackageName())
                        .filter(target -> target.startsWith(INTERNAL))
                        .map(target -> target.substring(INTERNAL.length()).replaceFirst("\\..*", ""))
                        .distinct())
                .isNotEmpty()
                .isSubsetOf(allowed);
    }

    @Test
    void internalPackagesHaveNoCycles() {
        slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    /** Under {@code forks = 0} a worker runs in the test's JVM, and a front end's other half runs in a fork. */
    @Test
    void codeForAForkIsReachedOnlyThroughItsFrontEndsAndWhatStartsIt() {
        assertThat(PRODUCT.stream()
                        .filter(type -> !type.getPackageName().matches(Pattern.quote(INTERNAL) + "(fork|jupiter).*"))
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .map(access -> access.getTargetOwner().getName())
                        .filter(target -> target.startsWith(INTERNAL + "fork."))
                        .distinct())
                .containsOnly(INTERNAL + "fork.worker.LocalWorker", INTERNAL + "fork.worker.ForkFlags");
    }

    /** Maven keeps the Jupiter front end from knowing the JMH one, which is a module of its own. */
    @Test
    void theJmhFrontEndDoesNotKnowTheJupiterOne() {
        assertThat(Folders.files(Path.of("../junit-perf-jmh/src/main/java")))
                .isNotEmpty()
                .allSatisfy(source -> assertThat(source).content().doesNotContain(INTERNAL + "jupiter"));
    }

    @Test
    void classFilesAreOpenedInOnePlace() {
        noClasses()
                .that()
                .doNotHaveSimpleName("ClassReaders")
                .should()
                .callConstructorWhere(target(owner(JavaClass.Predicates.simpleName("ClassReader"))))
                .check(PRODUCT);
    }

    @Test
    void onlyThePlannerMakesSteps() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Planner")
                .should()
                .callConstructorWhere(target(owner(JavaClass.Predicates.implement(INTERNAL + "flow.Step"))))
                .check(PRODUCT);
    }

    @Test
    void onlyThePlatformAndTheFrontEndKnowJUnit() {
        noClasses()
                .that()
                .resideOutsideOfPackages("io.perfscenario", INTERNAL + "platform", INTERNAL + "jupiter")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.junit..")
                .check(PRODUCT);
    }

    @Test
    void valuesStatisticsEvidenceAndThePlannerUseNoFilesClocksOrRandomness() {
        noClasses()
                .that()
                .resideInAnyPackage(INTERNAL + "plan", INTERNAL + "stats", INTERNAL + "evidence")
                .or()
                .haveNameMatching(".*\\.(Planner|Schedules|Fit|Judgement|Allocation|Verdicts|Explanation)")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("java.io..", "java.nio..", "java.net..", "java.lang.management..")
                                .and(not(belongToAnyOf(Path.class, File.class))))
                .orShould()
                .callCodeUnitWhere(target(owner(belongToAnyOf(File.class))))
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
        "com.google.gson.., internal.result",
        "org.apache.commons.math3.., internal.stats",
        "com.samskivert.., internal.report.html",
        "org.assertj.., assertj"
    })
    void eachLibraryStaysInOnePackage(String library, String owner) {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.perfscenario." + owner)
                .should()
                .dependOnClassesThat(
                        resideInAPackage(library).and(not(resideInAPackage("com.google.gson.annotations"))))
                .check(PRODUCT);
    }

    @Test
    void theEntryForwardsEachCallbackOfTheExtension() {
        Set<String> forwarded = publicMethods("jupiter.ScenarioEntry");

        assertThat(publicMethods("jupiter.ScenarioExtension")).isNotEmpty().isEqualTo(forwarded);
        assertThat(PRODUCT.get(INTERNAL + "jupiter.ScenarioExtension").getRawInterfaces())
                .isEqualTo(PRODUCT.get(INTERNAL + "jupiter.ScenarioEntry").getRawInterfaces());
    }

    private static Set<String> publicMethods(String type) {
        return PRODUCT.get(INTERNAL + type).getMethods().stream()
                .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                .map(method -> method.getName() + method.getDescriptor())
                .collect(Collectors.toSet());
    }

    @Test
    void everythingOutsideTheApiIsInternal() {
        classes()
                .should()
                .resideInAnyPackage("io.perfscenario", "io.perfscenario.assertj", INTERNAL + ".")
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
