package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.crash.Ledger;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.store.rocks.RocksStore;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs one short life of a graph again and again, failing the first call to the store, then the second, and so on. The
 * step that meets the failure must say so; the graph must then go on, and be whole when it is opened again.
 */
class FailingStoreTest {
    private static final int STRIDE = Boolean.getBoolean("cairn.long") ? 1 : 7;

    @TempDir(factory = Scratch.class)
    Path root;

    private int acknowledged;
    private int unknown;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachFailureIsReportedAndLosesNothing(boolean afterEffect) throws IOException {
        Path template = root.resolve("template");
        try (CairnGraph graph = TestGraphs.open(template)) {
            Ledger ledger = new Ledger(graph, "ledger");
            IntStream.range(0, 6).forEach(i -> ledger.append(10));
        }
        int call = afterEffect && STRIDE > 1 ? 3 : 1;
        for (boolean failed = true; failed; call += STRIDE) {
            Path folder = TestFiles.copy(template, root.resolve("copy"));
            acknowledged = 6;
            unknown = 0;
            try {
                failed = live(folder, call, afterEffect);
                try (CairnGraph graph = TestGraphs.open(folder)) {
                    graph.jobs()
                            .list()
                            .forEach(job -> Internals.of(graph)
                                    .engine()
                                    .jobs()
                                    .get(job.id())
                                    .awaitEnd());
                    assertThat(new Ledger(graph, "ledger").audit()).isBetween(acknowledged, acknowledged + unknown);
                    assertThat(graph.traversal().V().hasLabel("loaded").count().next())
                            .isIn(0L, 2L);
                    TestGraphs.assertSound(graph);
                }
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("With call " + call + " failing", e);
            }
            TestGraphs.delete(folder);
        }
        System.out.println("FailingStoreTest: about " + call + " calls, in strides of " + STRIDE);
        assertThat(call).isGreaterThan(50);
    }

    /** Whether the failing call was reached. */
    private boolean live(Path folder, int call, boolean afterEffect) {
        Configuration configuration = TestGraphs.configuration(folder);
        try (Memory memory = new Memory(32 << 20);
                FailingStore store = new FailingStore(
                        RocksStore.open(
                                folder.resolve("spaces/default"),
                                memory.nativeMemory(),
                                false,
                                RocksStore.Opening.EXISTING),
                        call,
                        afterEffect)) {
            attempt(() -> {
                Engine engine = new Engine(store, SpaceHeader.read(store, folder), memory);
                CairnGraph graph = new CairnGraph(engine, configuration, Settings.of(configuration), engine::close);
                try {
                    engine.sweeper().stop();
                    steps(graph).forEach(step -> {
                        attempt(step);
                        graph.tx().close();
                    });
                } finally {
                    graph.close();
                }
            });
            return store.hasFailed();
        }
    }

    private List<Runnable> steps(CairnGraph graph) {
        Ledger ledger = new Ledger(graph, "ledger");
        Runnable append = () -> {
            unknown++;
            int number = ledger.append(2000).number();
            assertThat(number).isBetween(acknowledged + 1, acknowledged + unknown);
            acknowledged = number;
            unknown = 0;
        };
        Runnable audit = () -> assertThat(ledger.audit()).isBetween(acknowledged, acknowledged + unknown);
        Runnable newNames = () -> Threads.retrying(
                graph,
                g -> g.addV("new")
                        .property("a", 1)
                        .addV("newer")
                        .property("b", 2)
                        .next());
        return List.of(
                audit,
                append,
                ledger::createIndex,
                append,
                newNames,
                () -> load(graph),
                audit,
                append,
                newNames,
                () -> graph.schema().dropIndex("entry(ledger,number)"),
                () -> graph.variables().set("key", 1),
                () -> graph.feed().enable(Duration.ofDays(1)),
                () -> graph.schema().declare(LabelSchema.ofEdges("has").withMultiplicity(Multiplicity.ONE2MANY)),
                append,
                () -> graph.schema()
                        .declare(LabelSchema.ofVertices("new")
                                .with(PropertySchema.of("c", Long.class).withDefault(1))),
                () -> graph.schema().vertexLabel("new").setTtl(Ttl.after("a", Duration.ofDays(1))),
                () -> graph.jobs().startSweeping().await(),
                () -> graph.schema().vertexLabel("newer").startDropping().await(),
                audit);
    }

    private void load(CairnGraph graph) {
        try (BulkLoad load = new BulkLoad(
                Internals.of(graph).engine(),
                new BulkLoad.Settings(OnExisting.FAIL, "loaded", "next", "labels", root, 16 << 20, 1, true))) {
            load.vertex("a", List.of(), List.of(), false);
            load.vertex("b", List.of(), List.of(), false);
            load.edge(null, null, load.find("a"), load.find("b"), List.of(), false);
            load.commit(progress -> {});
        }
    }

    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (StorageException e) {
            assertThat(e).hasMessageContaining(FailingStore.MESSAGE);
        }
    }
}
