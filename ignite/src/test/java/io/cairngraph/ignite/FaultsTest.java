package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.JobStatus;
import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.job.Job;
import io.cairngraph.ignite.Link.Fate;
import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.store.Cluster;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lost answers, and servers that are cut off and come back. */
class FaultsTest extends WithTwoServers {
    @Test
    void aCommitWhoseAnswerIsLostIsAppliedExactlyOnce() {
        Random random = new Random(Long.getLong("cairn.seed", 1));
        linkOfFirst.fates = () ->
                random.nextBoolean() ? Fate.ANSWERED : List.of(Fate.values()).get(random.nextInt(4));
        run(first, g -> g.addV().property(T.id, 0).iterate());
        AtomicInteger done = new AtomicInteger();
        Threads.race(4, thread -> {
            for (int i = 0; i < 6; i++) {
                run(
                        thread == 0 ? second : first,
                        g -> g.V(0).as("a").addE("loop").to("a").iterate());
                done.incrementAndGet();
            }
        });
        for (int i = 0; i < 100; i++) {
            run(first, g -> g.V(0).as("a").addE("loop").to("a").iterate());
        }
        linkOfFirst.fates = () -> Fate.ANSWERED;

        assertThat(ask(second, g -> g.E())).hasSize(100 + done.get());
        assertThat(ask(second, g -> g.E().count())).containsExactly(100L + done.get());
    }

    /** The second server's commit takes the very place in the log for which the first one's write is on its way. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriteThatTimedOutAndIsAppliedLateReplacesNoCommit(boolean firstWroteLast) throws GuardViolation {
        String space = TestCluster.newSpaceName();
        try (Cluster one = TestCluster.connect(folder);
                Store late = one.open(space)) {
            Link link = TestCluster.lastLink();
            try (Cluster two = TestCluster.connect(folder);
                    Store prompt = two.open(space)) {
                (firstWroteLast ? late : prompt).commit(setting("before"));
                late.snapshot().close();
                link.fates = () -> {
                    link.cutOff = true;
                    return Fate.DELAYED;
                };
                assertThatThrownBy(() -> late.commit(setting("late"))).isInstanceOf(OutcomeUnknownException.class);
                assertThat(prompt.commit(setting("acknowledged"))).isEqualTo(2);
                assertThat(link.applyDelayed()).isEqualTo(1);
            }
            link.fates = () -> Fate.ANSWERED;
            link.cutOff = false;
            try (Store fresh = one.open(space)) {
                for (Store store : List.of(late, fresh)) {
                    try (Snapshot snapshot = store.snapshot()) {
                        assertThat(snapshot.get(Keys.variable("acknowledged"))).isNotNull();
                        assertThat(snapshot.get(Keys.variable("late"))).isNull();
                    }
                }
            }
        }
    }

    private static Commit setting(String variable) {
        Commit commit = new Commit();
        commit.writes().put(Keys.variable(variable), new byte[1]);
        return commit;
    }

    @Test
    void aClusterThatGoesAwayDuringACommitLeavesItsOutcomeUnknown() {
        run(first, g -> g.addV().iterate());
        Thread committer = Thread.currentThread();
        linkOfFirst.fates = () -> {
            if (Thread.currentThread().equals(committer)) {
                linkOfFirst.cutOff = true;
            }
            return Fate.APPLIED_BUT_NOT_ANSWERED;
        };
        assertThatThrownBy(() -> run(first, g -> g.addV().iterate()))
                .isInstanceOf(OutcomeUnknownException.class)
                .isNotInstanceOf(TemporaryException.class);
        assertThatThrownBy(() -> run(first, g -> g.V().toList())).isInstanceOf(TemporaryException.class);
        first.tx().rollback();

        linkOfFirst.fates = () -> Fate.ANSWERED;
        linkOfFirst.cutOff = false;
        assertThat(ask(first, g -> g.V())).hasSize(2);
    }

    @Test
    void aConnectionThatIsClosedDuringACommitLeavesItsOutcomeUnknown() {
        try (Cluster cluster = TestCluster.connect(folder);
                Store store = cluster.open(TestCluster.newSpaceName())) {
            Link link = TestCluster.lastLink();
            link.fates = () -> {
                link.close();
                return Fate.APPLIED_BUT_NOT_ANSWERED;
            };

            assertThatThrownBy(() -> store.commit(new Commit())).isInstanceOf(OutcomeUnknownException.class);
        }
    }

    @Test
    void aServerThatASweepOvertookCatchesUpAndItsOldWritersConflict() {
        run(first, g -> g.addV().property(T.id, 0).property("n", 0).iterate());
        first.traversal().V(0).property("n", -1).iterate();
        linkOfFirst.cutOff = true;
        int commits = 5 * TestCluster.TUNING.logSegment() / 2;
        IntStream.rangeClosed(1, commits)
                .forEach(n -> run(second, g -> g.V(0).property("n", n).iterate()));
        trimLog(second);
        linkOfFirst.cutOff = false;

        assertThatThrownBy(first.tx()::commit).isInstanceOf(ConflictException.class);
        assertThat(ask(first, g -> g.V(0).values("n"))).containsExactly(commits);
    }

    @Test
    void aSweepSparesAnOpenSnapshotUnlessItsServerIsAway() throws GuardViolation {
        Store store = Internals.of(first).engine().store();
        byte[] key = Keys.variable("large");
        try (CairnGraph absent = open()) {
            Link linkOfAbsent = TestCluster.lastLink();
            overwrite("a");
            Snapshot unpinned = Internals.of(absent).engine().store().snapshot();
            linkOfAbsent.cutOff = true;
            overwrite("b");
            try (Snapshot pinned = store.snapshot()) {
                overwrite("c");
                // Once a server has caught up, each look at the log takes a few round trips and publishes its pins.
                store.snapshot().close();
                long trips = linkOfFirst.roundTrips();
                eventually(() -> linkOfFirst.roundTrips() > trips + 8);
                eventually(() -> {
                    Internals.of(second).engine().store().upkeep().compact(() -> false);
                    return statistic(second, "pagesSwept") > 0;
                });
                linkOfAbsent.cutOff = false;

                assertThat(Values.decode(pinned.get(key))).isEqualTo("b".repeat(5000));
                assertThatThrownBy(() -> unpinned.get(key))
                        .isInstanceOf(UnavailableException.class)
                        .hasMessageContaining("snapshot has expired");
            }
        }
    }

    private void overwrite(String letter) {
        second.variables().set("large", letter.repeat(5000));
        second.tx().commit();
        Internals.of(second).engine().store().upkeep().flush();
    }

    @Test
    void anotherServerTakesOverTheJobOfOneThatStallsAndThatOneCanCommitNoMore() {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        CompletableFuture<Boolean> wakes = new CompletableFuture<>();
        Internals.of(first).engine().jobs().define("test", job -> {
            started.complete(true);
            wakes.join();
            run(first, g -> g.addV("stale").iterate());
            return Map.of();
        });
        Internals.of(second).engine().jobs().define("test", job -> Map.of("by", "second"));
        Job job = Internals.of(first).engine().jobs().submit("test", "Test", Map.of());
        started.join();
        linkOfFirst.cutOff = true;

        assertThat(second.jobs().get(job.id()).await().result()).containsEntry("by", "second");
        linkOfFirst.cutOff = false;
        wakes.complete(true);
        assertThatThrownBy(job::await).hasMessageContaining("lost its lease");
        assertThat(ask(second, g -> g.V())).isEmpty();
        assertThat(first.jobs().get(job.id()).status().state()).isEqualTo(JobStatus.State.DONE);
    }

    @Test
    void theFenceOfAStalledIngestRunsOutAndThatIngestIsRefused() {
        assertThatThrownBy(() -> Internals.of(first).engine().store().ingest(List.of(), newest -> {
                    linkOfFirst.cutOff = true;
                    run(second, g -> g.addV().iterate());
                    linkOfFirst.cutOff = false;
                    return new Commit();
                }))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("lost its lease");
        assertThat(ask(first, g -> g.V())).hasSize(1);
    }

    @Test
    void aServerThatMayReadStaleSeesItsOwnCommitsAndLosesNoUpdate() {
        run(second, g -> g.addV().property(T.id, 0).property("n", 0).iterate());
        try (CairnGraph lax = TestGraphs.open(folder, IgniteSettings.STALENESS, 5000)) {
            for (int turn = 0; turn < 20; turn++) {
                run(
                        turn % 2 == 0 ? lax : second,
                        g -> g.V(0).next()
                                .property("n", g.V(0).<Integer>values("n").next() + 1));
            }
            run(lax, g -> g.addV().iterate());
            long before = Link.roundTripsOfThisThread();

            assertThat(ask(lax, g -> g.V(0).values("n"))).containsExactly(20);
            assertThat(Link.roundTripsOfThisThread()).isEqualTo(before);
        }
    }

    @Test
    void aLeaseThatIsRenewedOutlastsItsTerm() {
        Store other = (Store) Internals.of(second).engine().store();
        try (Store.Lease lease = ((Store) Internals.of(first).engine().store()).tryLease("work")) {
            assertThat(lease).isNotNull();
            for (Deadline term = new Deadline(
                            TestCluster.TUNING.lease().multipliedBy(3).dividedBy(2));
                    term.pause(); ) {
                assertThat(other.tryLease("work")).isNull();
            }
        }
        try (Store.Lease lease = other.tryLease("work")) {
            assertThat(lease).isNotNull();
        }
    }
}
