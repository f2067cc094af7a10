package io.cairngraph.server.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.server.execution.Contention.Kind;
import io.cairngraph.server.execution.Contention.Turn;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ContentionTest {
    private static final Kind KIND = new Kind("default", "ann", 1);
    private final Contention patient = new Contention(Duration.ofDays(1));

    private static void endTurns(Contention contention, int turns, boolean conflicted) throws InterruptedException {
        for (int i = 0; i < turns; i++) {
            contention.await(KIND).end(conflicted);
        }
    }

    private void enterTogether(Kind kind, int requests) throws InterruptedException {
        for (int i = 0; i < requests; i++) {
            assertThat(patient.await(kind)).isNotNull();
        }
    }

    @Test
    void afterManyConflictsOneRunsAtATimeAndOtherKindsDoNotWait() throws Exception {
        endTurns(patient, 20, true);
        Turn first = patient.await(KIND);
        FutureTask<Turn> second = new FutureTask<>(() -> patient.await(KIND));
        Thread waiter = new Thread(second);
        waiter.start();
        while (waiter.getState() != Thread.State.TIMED_WAITING) {
            assertThat(second).isNotDone();
            Thread.sleep(1);
        }
        enterTogether(new Kind("default", "bob", 1), 100);

        first.end(false);
        assertThat(second.get()).isNotNull();
    }

    @Test
    void commitsWidenTheGateAgain() throws InterruptedException {
        endTurns(patient, 20, true);
        endTurns(patient, 200, false);

        enterTogether(KIND, 100);
    }

    @Test
    void aWaitingRequestCanBeCancelled() throws InterruptedException {
        endTurns(patient, 20, true);
        enterTogether(KIND, 1);

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> patient.await(KIND)).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aRequestThatNeverEndsDoesNotBlockTheOthers() throws InterruptedException {
        Contention contention = new Contention(Duration.ofMillis(10));
        endTurns(contention, 20, true);

        assertThat(contention.await(KIND)).isNotSameAs(contention.await(KIND));
    }
}
