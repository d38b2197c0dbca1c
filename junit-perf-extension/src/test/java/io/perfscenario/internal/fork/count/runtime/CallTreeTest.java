package io.perfscenario.internal.fork.count.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CallTreeTest {
    private final CallTree tree = new CallTree(Thread.currentThread(), CallTree.Counts.NOTHING);

    @BeforeEach
    void fillWithAnEarlierScenario() {
        Recorder.prepare((method, receiver) -> 0);
        Node earlier = tree.call.enter(0);
        for (int method = 2; !tree.isFull(); method++) {
            earlier.enter(method);
        }
        tree.drainInto(new Totals());
    }

    private long bytecodesOfAnotherScenario() {
        tree.call.enter(1).ran(7);
        Totals totals = new Totals();
        tree.drainInto(totals);
        return totals.child(1, 0).counts[Recorder.BYTECODES];
    }

    @Test
    void aFullTreeDropsNoWork() {
        assertThat(bytecodesOfAnotherScenario()).isEqualTo(7);
    }

    @Test
    void forgettingMakesRoomAgain() {
        tree.forgetCalls();

        assertThat(tree.isFull()).isFalse();
        assertThat(bytecodesOfAnotherScenario()).isEqualTo(7);
    }
}
