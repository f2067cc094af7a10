package io.cairngraph.ignite;

import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.GraphChange;
import io.cairngraph.Index;
import io.cairngraph.JobHandle;
import io.cairngraph.JobStatus;
import io.cairngraph.Spaces;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.Ttl;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.engine.job.Job;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.store.Commit;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

/** What one server does, the next transaction on the other sees. */
class TwoServersTest extends WithTwoServers {
    private CairnGraph byTurns(int turn) {
        return turn % 2 == 0 ? first : second;
    }

    private static Object[] upTo(int count) {
        return IntStream.range(0, count).boxed().toArray();
    }

    @Test
    void newLabelsKeysAndIndexesAreKnownAtOnce() {
        for (int turn = 0; turn < 4; turn++) {
            String name = "name" + turn;
            CairnGraph reader = byTurns(turn + 1);
            run(
                    byTurns(turn),
                    g -> g.addV(name)
                            .property(name, 7)
                            .as("a")
                            .addE(name)
                            .to("a")
                            .iterate());
            assertThat(ask(reader, g -> g.V().has(name, name, 7).out(name).values(name)))
                    .containsExactly(7);

            byTurns(turn).schema().createIndex(Index.onVertices(name, name));
            assertThat(reader.schema().indexes()).hasSize(turn + 1);
        }
    }

    @Test
    void edgesAndListValuesKeepTheOrderOfTheirCommitsAndNoScanMissesOne() {
        run(first, g -> g.addV().property(T.id, 0).iterate());
        List<Object> expected = new ArrayList<>();
        for (int turn = 0; turn < 8; turn++) {
            int value = turn;
            expected.add(value);
            List<Object> seenByWriter = run(byTurns(turn), g -> {
                g.V(0).property(list, "items", value)
                        .as("a")
                        .addE("loop")
                        .to("a")
                        .property("n", value)
                        .iterate();
                return g.E().values("n").toList();
            });
            assertThat(seenByWriter).isEqualTo(expected);
            assertThat(ask(byTurns(turn + 1), g -> g.E().values("n"))).isEqualTo(expected);
            assertThat(ask(byTurns(turn + 1), g -> g.V(0).values("items"))).isEqualTo(expected);
        }
    }

    @Test
    void generatedIdsAreDistinctAndCountsExact() {
        Set<Object> ids = ConcurrentHashMap.newKeySet();
        Threads.race(4, thread -> {
            for (int i = 0; i < 10; i++) {
                ids.addAll(run(
                        byTurns(thread),
                        g -> g.inject(upTo(20))
                                .addV("item")
                                .as("a")
                                .addE("loop")
                                .to("a")
                                .flatMap(each -> List.of(
                                                each.get().id(),
                                                each.get().outVertex().id())
                                        .iterator())
                                .toList()));
            }
        });
        assertThat(ids).hasSize(1600);
        assertThat(List.of(
                        ask(first, g -> g.V().count()).get(0),
                        ask(second, g -> g.E().count()).get(0)))
                .containsExactly(800L, 800L);
    }

    /** The other server learns of the taking only from a catalog that it reads afresh, in which nothing shows it. */
    @Test
    void ordinalsThatWereGivenBackAreTakenOnce() {
        try (CairnGraph brief = open()) {
            run(brief, g -> g.addV("item").iterate());
        }
        Internals.of(second).engine().catchUp();
        try (CairnGraph taker = open()) {
            Internals.of(taker).engine().store().ingest(List.of(), newest -> new Commit());
            run(taker, g -> g.addV("item").iterate());
            run(second, g -> g.addV("item").iterate());
        }
        assertThat(ask(first, g -> g.V().id().dedup())).hasSize(3);
    }

    @Test
    void emptyingALabelSparesWhatAnotherServerAddsMeanwhile() {
        run(first, g -> g.addV("item").as("a").addE("link").to("a").iterate());
        Object kept = run(
                second,
                g -> g.addV("item").as("a").addE("link").to("a").outV().id().next());
        List<Integer> oldOrdinals = Internals.of(first)
                .engine()
                .catalog()
                .ordinals()
                .revokeLeases(Internals.of(first).engine().existingLabel(ElementKind.VERTEX, "item"))
                .stream()
                .flatMap(range -> IntStream.range(range.from(), range.to()).boxed())
                .toList();
        Internals.of(first).engine().catalog().sequence().overtake();
        long mark = Internals.of(first).engine().catalog().sequence().mark();

        Object added = run(second, g -> g.addV("item").id().next());
        assertThat(oldOrdinals)
                .contains(Internals.of(first).engine().catalog().ids().ordinalOf(kept))
                .doesNotContain(Internals.of(first).engine().catalog().ids().ordinalOf(added));
        assertThat(Internals.of(second).engine().catalog().sequence().next()).isGreaterThanOrEqualTo(mark);

        first.schema().vertexLabel("item").startEmptying().await();
        assertThat(ask(second, g -> g.V())).isEmpty();
    }

    @Test
    void aTtlHoldsOnBothAndEitherSweeps() {
        run(
                first,
                g -> g.addV("visit")
                        .property("at", 5)
                        .addV("visit")
                        .property("at", Long.MAX_VALUE / 4_000_000)
                        .iterate());
        assertThat(ask(second, g -> g.V())).hasSize(2);
        first.schema().vertexLabel("visit").setTtl(new Ttl(Duration.ofHours(1), "at", TimeUnit.SECONDS));

        assertThat(ask(second, g -> g.V())).hasSize(1);
        second.jobs().startSweeping().await();
        assertThat(first.maintenance().statistics(0)).containsEntry("vertices", 1L);
    }

    @Test
    void theFeedHasTheCommitsOfBothInOrder() {
        first.feed().enable(Duration.ofHours(1));
        IntStream.range(0, 6)
                .forEach(turn ->
                        run(byTurns(turn), g -> g.addV().property(T.id, turn).iterate()));

        assertThat(second.feed().read(null, 100)).extracting(GraphChange::id).containsExactly(0, 1, 2, 3, 4, 5);
    }

    @Test
    void anIndexBuiltOnOneHasWhatTheOtherWritesMeanwhile() {
        run(first, g -> g.inject(upTo(300)).addV("item").property("size", 1).iterate());
        JobHandle build = first.schema().startIndex(Index.onVertices("item", "size"));
        int added = 0;
        for (; added < 5 || !build.status().state().isFinal(); added++) {
            run(second, g -> g.addV("item").property("size", 1).iterate());
        }
        build.await();

        assertThat(ask(second, g -> g.V().has("item", "size", 1))).hasSize(300 + added);
    }

    @Test
    void analyticsSeeTheOthersCommits() {
        Function<GraphTraversalSource, Iterator<?>> components =
                g -> g.call("cairn.algo.wcc").select("value").dedup();
        run(first, g -> g.addV().property(T.id, 1).addV().property(T.id, 2).iterate());
        assertThat(ask(second, components)).hasSize(2);
        run(first, g -> g.V(1).as("a").V(2).addE("link").from("a").iterate());
        assertThat(ask(second, components)).hasSize(1);
    }

    @Test
    void aJobIsListedAwaitedAndCancelledFromAnotherServer() {
        Job job = Internals.of(first).engine().jobs().start("wait", "Wait", running -> {
            eventually(running::isStopping);
            running.checkStopping();
            return Map.of();
        });
        JobHandle seen = second.jobs().get(job.id());
        assertThat(seen.status().state()).isEqualTo(JobStatus.State.RUNNING);

        seen.cancel();
        assertThatThrownBy(seen::await).isInstanceOf(CancellationException.class);
        assertThat(job.awaitEnd().state()).isEqualTo(JobStatus.State.CANCELLED);
    }

    @Test
    void aJobRunsOnOneServerAndGoesOnOnAnotherWhenThatCloses() {
        List<String> runs = new CopyOnWriteArrayList<>();
        Internals.of(first).engine().jobs().define("test", job -> {
            job.save(Map.of("reached", 7));
            runs.add("first");
            eventually(job::isStopping);
            job.checkStopping();
            return Map.of();
        });
        Internals.of(second).engine().jobs().define("test", job -> {
            runs.add("second");
            return job.saved();
        });
        long id = Internals.of(first)
                .engine()
                .jobs()
                .submit("test", "Test", Map.of())
                .id();
        eventually(() -> !runs.isEmpty());
        assertThat(Internals.of(second)
                        .engine()
                        .jobs()
                        .submit("test", "Test", Map.of())
                        .id())
                .isEqualTo(id);
        assertThat(runs).containsExactly("first");

        first.close();
        assertThat(second.jobs().get(id).await().result()).containsEntry("reached", 7);
        assertThat(runs).containsExactly("first", "second");
    }

    @Test
    void spacesAreMadeDroppedAndRestoredForAll() {
        String name = TestCluster.newSpaceName();
        try (Spaces one = Spaces.open(first.configuration());
                Spaces other = Spaces.open(first.configuration())) {
            run(one.create(name), g -> g.addV().property(T.id, "kept").iterate());
            CairnGraph early = other.get(name);
            assertThat(ask(early, g -> g.V().id())).containsExactly("kept");
            Backups backups = early.maintenance().backups(folder.resolve("backups"));
            early.maintenance().backUp(folder.resolve("backups"));
            run(early, g -> g.addV().property(T.id, "later").iterate());

            assertThatThrownBy(() -> one.restore(backups, OptionalInt.empty(), name, false))
                    .hasMessageContaining("already has the space");
            one.restore(backups, OptionalInt.empty(), name, true);
            assertThatThrownBy(() -> run(early, g -> g.addV().iterate())).isInstanceOf(IllegalStateException.class);
            assertThat(ask(other.get(name), g -> g.V().id())).containsExactly("kept");

            assertThat(one.drop(name)).isTrue();
            assertThat(other.names()).doesNotContain(name);
            assertThat(other.get(name)).isNull();
        }
    }

    @Test
    void aBackupMovesAGraphToAFolderAndBackWithItsFeed() {
        first.feed().enable(Duration.ofHours(1));
        first.schema().createIndex(Index.onVertices("item", "size").asUnique());
        run(
                second,
                g -> g.addV("item")
                        .property("size", 1)
                        .as("a")
                        .addE("link")
                        .to("a")
                        .iterate());
        first.maintenance().backUp(folder.resolve("out"));
        first.maintenance()
                .backups(folder.resolve("out"))
                .restore(OptionalInt.empty(), folder.resolve("local"), "default", false);

        List<String> contents;
        Backups back;
        try (CairnGraph embedded = CairnGraph.open(folder.resolve("local"))) {
            assertThat(TestGraphs.contents(embedded)).isEqualTo(TestGraphs.contents(first));
            run(embedded, g -> g.addV("item").property("size", 2).iterate());
            TestGraphs.assertSound(embedded);
            contents = TestGraphs.contents(embedded);
            embedded.maintenance().backUp(folder.resolve("in"));
            back = embedded.maintenance().backups(folder.resolve("in"));
        }
        try (Spaces spaces = Spaces.open(first.configuration())) {
            String name = TestCluster.newSpaceName();
            spaces.restore(back, OptionalInt.empty(), name, false);
            CairnGraph restored = spaces.get(name);
            assertThat(TestGraphs.contents(restored)).isEqualTo(contents);
            run(restored, g -> g.addV("item").property("size", 3).iterate());
            assertThat(restored.feed().read(null, 100)).hasSize(4);
            TestGraphs.assertSound(restored);
            spaces.drop(name);
        }
    }
}
