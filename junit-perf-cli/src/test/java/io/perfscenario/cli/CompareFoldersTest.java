package io.perfscenario.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Limits;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.result.Conditions;
import io.perfscenario.internal.result.Fingerprint;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareFoldersTest {
    @TempDir
    Path folder;

    @Test
    void judgesEachScenarioByItsOwnFloor() {
        String text = compare(
                        List.of(MadeUp.result("a", 100), MadeUp.result("b", 100), MadeUp.result("gone", 100)),
                        List.of(MadeUp.result("a", 70), MadeUp.result("b", 70, result -> result.floor = 50)))
                .exiting(1);
        assertThat(text)
                .contains("ScanTest.a is slower: 70%", "ScanTest.b passed", "Only in the old: shop.ScanTest#gone");
    }

    @Test
    void anotherMachineIsNoChangeOfCode() {
        Machine other = new Machine("small", "Large CPU", 2, "Linux amd64", "HotSpot", 17);
        assertThat(compare(
                                List.of(MadeUp.result("a", 100)),
                                List.of(MadeUp.result("a", 30, result -> result.machine = other)))
                        .exiting(3))
                .contains("different kinds of machine: CPU was Small CPU and is now Large CPU");
    }

    @Test
    void countsCompareAcrossMachinesButAnotherJdkIsNoChangeOfCode() {
        List<Result> old = List.of(MadeUp.result("a", 100, result -> result.counted = true));
        Consumer<MadeUp> elsewhere = result -> {
            result.counted = true;
            result.machine = new Machine("large", "Large CPU", 8, "Linux amd64", "HotSpot", 17);
        };

        assertThat(compare(old, List.of(MadeUp.result("a", 115, elsewhere))).exiting(1))
                .contains("ScanTest.a does more work: 115% of the old work, and the ceiling is 111.1%");
        compare(old, List.of(MadeUp.result("a", 110, elsewhere))).exiting(0);
        assertThat(compare(old, List.of(MadeUp.result("a", 115, elsewhere.andThen(result -> result.jvm = "17.0.2"))))
                        .exiting(3))
                .contains("The JVM was");
        assertThat(compare(old, List.of(MadeUp.result("a", 100))).exiting(3)).contains("was not compared");
    }

    @Test
    void anotherWorkloadIsNotCompared() {
        Workload threads = new Workload(4, Optional.empty(), 1, "ops", Optional.empty(), false);
        assertThat(compare(
                                List.of(MadeUp.result("a", 100)),
                                List.of(MadeUp.result("a", 300, result -> result.workload = threads)))
                        .exiting(3))
                .contains("threads was 1 and is now 4");
    }

    @Test
    void beingUnchangedFromAnotherReferenceSaysNothingOfTheOldSide() {
        assertThat(compare(List.of(MadeUp.result("a", 100)), List.of(unchangedFrom("0123abc")))
                        .exiting(3))
                .contains("the new side passed as unchanged", "-Dperf.unchanged=measure");
    }

    @Test
    void aScenarioThatIsUnchangedFromTheOldSideOrItsReferencePasses() {
        assertThat(compare(List.of(MadeUp.result("a", 100)), List.of(unchangedFrom("abc1234")))
                        .exiting(0))
                .contains("ScanTest.a passed as unchanged");
        compare(List.of(unchangedFrom("0123abc")), List.of(unchangedFrom("0123abc")))
                .exiting(0);
        compare(List.of(unchangedFrom("0123abc")), List.of(unchangedFrom("4567def")))
                .exiting(3);
    }

    @Test
    void anUnchangedSideHasTheFiguresOfAReferenceThatTheOtherMeasured() {
        Result halved = MadeUp.result("a", 50, result -> {
            result.against = Optional.of("commit abc1234");
            result.referenceRate = Optional.of(100.0);
        });

        assertThat(compare(List.of(unchangedFrom("abc1234")), List.of(halved)).exiting(1))
                .contains("50% of the old");
        assertThat(compare(List.of(halved), List.of(unchangedFrom("abc1234"))).exiting(0))
                .contains("200% of the old");
    }

    private static Result unchangedFrom(String commit) {
        return MadeUp.result("a", 100, result -> {
            result.unchanged = true;
            result.commit = "fedcba9";
            result.against = Optional.of("origin/main at " + commit);
        });
    }

    @Test
    void aScenarioThatNowFailsDoesNotPass() {
        Path old = MadeUp.folder(folder.resolve("old"), "", "", reports -> reports.add(MadeUp.result("a", 100)));
        Path now = MadeUp.folder(folder.resolve("new"), "", "", reports -> {
            reports.add(MadeUp.result("a", 100));
            reports.addError(new ScenarioName("shop.ScanTest#b", "ScanTest.b", "shop.ScanTest", "b"), "IOException");
            // A second execution of the same build.
            reports.add(MadeUp.result("b", 100));
        });
        assertThat(Ran.cli("compare", old, now).exiting(3))
                .contains("ScanTest.b was not compared: the new side ended in an error");
    }

    @Test
    void aResultThatHadNoReferenceIsHeldToItsOwnLimits() {
        Limit floor = Limit.throughputFloor(Limit.Basis.REFERENCE, 98);
        Limit allocation = Limits.maxPercent(Metric.ALLOCATION, Limit.Basis.REFERENCE, 105);

        assertThat(compare(List.of(held(100, "a")), List.of(held(80, "a", floor)))
                        .exiting(1))
                .contains("the floor is 98%");
        assertThat(compare(List.of(held(100, "a")), List.of(held(100, "a", floor, allocation)))
                        .exiting(3))
                .contains("allocation is limited");
    }

    @Test
    void anAbsoluteLimitCountsToo() {
        assertThat(compare(List.of(held(100, "a")), List.of(held(100, "a", Limits.min(Metric.THROUGHPUT, "500/s"))))
                        .exiting(1))
                .contains("the floor is 500 ops/s");
    }

    @Test
    void aScenarioThatChangedIsNotCompared() {
        assertThat(compare(List.of(held(100, "a")), List.of(held(300, "b"))).exiting(3))
                .contains("the scenario changed");
    }

    @Test
    void aModuleThatDidNotRunIsNoPass() {
        for (String module : List.of("old/a", "old/b", "new/a")) {
            MadeUp.folder(
                    folder.resolve(module), module.substring(4), "", reports -> reports.add(MadeUp.result("a", 100)));
        }

        assertThat(Ran.cli("compare", folder.resolve("old"), folder.resolve("new"))
                        .exiting(3))
                .contains("may have failed in the new");
    }

    private static Result held(double rate, String code, Limit... limits) {
        return MadeUp.result(
                "a",
                rate,
                result -> result.conditions = Optional.of(new Conditions(
                        List.of(limits),
                        List.of(),
                        Optional.of(new Fingerprint(code, code, "", Optional.empty(), Optional.empty())))));
    }

    private Ran compare(List<Result> old, List<Result> now) {
        return Ran.cli(
                "compare",
                MadeUp.folder(folder.resolve("old"), "", "", reports -> old.forEach(reports::add)),
                MadeUp.folder(folder.resolve("new"), "", "", reports -> now.forEach(reports::add)));
    }
}
