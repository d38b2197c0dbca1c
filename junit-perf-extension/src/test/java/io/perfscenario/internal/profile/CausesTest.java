package io.perfscenario.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.plan.Metric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CausesTest {

    @Test
    void theMethodThatGainedMostPerOperationComesFirstThoughAnotherIsLarger() {
        Cause cause = Causes.between(Metric.Unit.TIME, costs(700, 300), Optional.of(costs(700, 100)), Optional.empty());

        assertThat(cause.gains()).containsExactly(new Cause.Gain("shop.Cart.tax", 200, 0.25));
        assertThat(cause.under()).containsExactly("shop.CartTest.total", "shop.Cart.tax");
    }

    @Test
    void aProfileFromAFasterForkIsScaledToTheVerdictsRatio() {
        Cause cause = Causes.between(Metric.Unit.TIME, costs(700, 300), Optional.of(costs(350, 50)), Optional.of(1.25));

        assertThat(cause.gains()).extracting(Cause.Gain::method).containsExactly("shop.Cart.tax");
    }

    @Test
    void withoutAReferenceItNamesTheLargestCosts() {
        Cause cause = Causes.between(Metric.Unit.TIME, costs(700, 300), Optional.empty(), Optional.empty());

        assertThat(cause.gains()).extracting(Cause.Gain::share).containsExactly(0.7, 0.3);
    }

    @Test
    void aSummaryStaysSmallHoweverManyStacksThereAre() {
        Map<List<String>, Double> stacks = new HashMap<>();
        IntStream.range(0, 5000).forEach(i -> stacks.put(List.of("a.A.a", "a.B.m" + i % 190, "a.C.m" + i), 1.0));

        assertThat(Profile.Costs.of(stacks, 1).tree()).hasSizeBetween(1, 150);
        assertThat(Profile.Costs.of(stacks, 1).methods()).hasSize(40);
    }

    @Test
    void theWayLeadsThroughTheJdkAndThroughAChainThatCallsItself() {
        List<String> stack = List.of(
                "a.Test.get", "a.Chain.next", "a.Log.filter", "a.Chain.next", "java.util.List.forEach", "a.Page.show");

        Cause cause = Causes.between(
                Metric.Unit.TIME,
                Profile.Costs.of(Map.of(stack, 1.0), 300),
                Optional.of(Profile.Costs.of(Map.of(stack, 1.0), 100)),
                Optional.empty());

        assertThat(cause.under()).containsExactly("a.Test.get", "a.Chain.next", "a.Log.filter", "a.Page.show");
    }

    @Test
    void aMethodThatIsTooDeepForTheTreeIsStillNamed() {
        List<String> stack = IntStream.range(0, 100).mapToObj(i -> "a.A.m" + i).toList();

        Cause cause = Causes.between(
                Metric.Unit.TIME, Profile.Costs.of(Map.of(stack, 1.0), 300), Optional.empty(), Optional.empty());

        assertThat(cause.gains()).containsExactly(new Cause.Gain("a.A.m99", 300, 1));
    }

    @Test
    void equalOrEmptyProfilesBlameNothing() {
        for (Profile.Costs same : List.of(costs(700, 300), costs(0, 0))) {
            Cause cause = Causes.between(Metric.Unit.TIME, same, Optional.of(same), Optional.of(1.0));

            assertThat(cause.gains()).isEmpty();
            assertThat(cause.under()).isEmpty();
        }
    }

    private static Profile.Costs costs(double sum, double tax) {
        return Profile.Costs.of(
                Map.of(
                        List.of("shop.CartTest.total", "shop.Cart.sum"), sum,
                        List.of("shop.CartTest.total", "shop.Cart.tax", "java.math.BigDecimal.divide"), tax),
                sum + tax);
    }
}
