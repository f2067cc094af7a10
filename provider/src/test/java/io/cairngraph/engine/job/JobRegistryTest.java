package io.cairngraph.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.JobStatus;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class JobRegistryTest {
    @TempDir(factory = Scratch.class)
    Path folder;

    private final AtomicInteger undone = new AtomicInteger();
    private CairnGraph graph;
    private JobLock lock;

    @BeforeEach
    void open() {
        graph = TestGraphs.open(folder);
        lock = new JobLock(Internals.of(graph).engine().store(), "lock", () -> {});
    }

    @AfterEach
    void close() {
        graph.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResumedJobThatIsCancelledWhileItWaitsStillUndoesItsEarlierWork(boolean closesMeanwhile) {
        JobRegistry first = restart();
        Job begun = first.submit("work", "Work", Map.of());
        awaitStage(begun, "working");
        first.close();

        JobRegistry last = lock.holding(() -> {}, () -> {
            JobRegistry second = restart();
            awaitStage(second.get(begun.id()), "waiting for another job");
            second.cancelAll("work", job -> true);
            if (!closesMeanwhile) {
                second.get(begun.id()).awaitStop(Duration.ofMillis(100));
                return second;
            }
            second.close();
            return restart();
        });

        assertThat(last.get(begun.id()).awaitEnd().state()).isEqualTo(JobStatus.State.CANCELLED);
        assertThat(undone).hasValue(1);
    }

    private JobRegistry restart() {
        Store store = Internals.of(graph).engine().store();
        JobRegistry registry = new JobRegistry(store, store::snapshot, () -> 0);
        registry.define(
                "work", job -> job.whileHolding(lock, () -> job.undoing(() -> work(job), undone::incrementAndGet)));
        registry.open();
        return registry;
    }

    private static Map<String, Object> work(Job job) {
        job.stage("working", 0);
        while (true) {
            job.checkStopping();
            LockSupport.parkNanos(1_000_000);
        }
    }

    private static void awaitStage(Job job, String stage) {
        Threads.await(() -> job.status().stage().equals(stage));
    }
}
