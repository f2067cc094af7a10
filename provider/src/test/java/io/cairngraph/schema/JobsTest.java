package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import io.cairngraph.JobHandle;
import io.cairngraph.JobStatus;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PausingStore;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestFiles;
import io.cairngraph.TestGraphs;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.job.Job;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class JobsTest {
    /** Each has ten index entries, so that a build takes several batches. */
    private static final int ITEMS = 5_000;

    private static final Index BY_TAG = Index.onVertices("item", "tag");

    @TempDir(factory = Scratch.class)
    static Path template;

    @TempDir(factory = Scratch.class)
    Path root;

    private PausingStore store;
    private CairnGraph graph;
    private GraphTraversalSource g;

    @BeforeAll
    static void items() {
        try (CairnGraph graph = TestGraphs.open(template, Settings.PARTITIONS, 3)) {
            Vertex shop = graph.addVertex(T.label, "shop", T.id, "shop");
            for (int id = 0; id < ITEMS; id++) {
                Vertex item = graph.addVertex(T.label, "item", T.id, id, "code", id);
                for (int tag = 0; tag < 10; tag++) {
                    item.property(Cardinality.list, "tag", 10 * id + tag);
                }
                shop.addEdge("sells", item, "price", id);
            }
            graph.variables().set("kept", true);
            graph.tx().commit();
        }
    }

    @BeforeEach
    void copyTheItems() throws IOException {
        open(TestFiles.copy(template, root.resolve("graph")));
    }

    private void open(Path folder) {
        graph = TestGraphs.openThrough(folder, real -> store = new PausingStore(real));
        g = graph.traversal();
    }

    @AfterEach
    void graphIsSound() {
        try (CairnGraph last = graph) {
            store.resume();
            TestGraphs.assertSound(last);
        }
    }

    @Test
    void aBuildShowsProgressIsNotUsedEarlyAndMissesNoWrite() {
        GraphTraversalSource idle = graph.tx().<CairnGraph>createThreadedTx().traversal();
        idle.V(0).property(Cardinality.single, "tag", -1).iterate();
        JobHandle build = pausedAtSecondBatch(() -> graph.schema().startIndex(BY_TAG));

        assertThat(build.status().state()).isEqualTo(JobStatus.State.RUNNING);
        assertThat(build.status().stage()).isEqualTo("filling item(tag)");
        assertThat(build.status().done()).isStrictlyBetween(0L, build.status().total());
        assertThat(g.call("cairn.index.list").select("state").next()).isEqualTo("building");
        assertThat(g.V().has("item", "tag", P.gte(0)).count().next()).isEqualTo(ITEMS);
        assertThat(plan()).contains("full scan of item").doesNotContain("index item(tag)");
        g.V().has("code", P.between(1, 1000))
                .property(Cardinality.single, "tag", -1)
                .iterate();
        g.V().has("code", P.between(1000, 2000)).drop().iterate();
        g.tx().commit();
        store.resume();

        assertThat(build.await().result()).containsEntry("name", "item(tag)");
        assertThat(idle.V().has("item", "tag", 10).id().toList()).containsExactly(1);
        idle.tx().commit();
        assertThat(plan()).contains("index item(tag)");
        assertThat(g.V().has("item", "tag", -1).count().next()).isEqualTo(1000);
    }

    @Test
    void aCancelledBuildLeavesNothing() {
        JobHandle build = pausedAtSecondBatch(() -> graph.schema().startIndex(BY_TAG));

        cancel(build);

        assertThatThrownBy(build::await).isInstanceOf(CancellationException.class);
        assertThat(graph.schema().indexes()).isEmpty();
    }

    @Test
    void droppingAnIndexEndsItsBuildAndANewOneCanFollowAtOnce() {
        JobHandle build = pausedAtSecondBatch(() -> graph.schema().startIndex(BY_TAG));

        assertThat(graph.schema().dropIndex("item(tag)")).isTrue();
        assertThat(graph.schema().indexes()).isEmpty();
        JobHandle again = graph.schema().startIndex(BY_TAG);
        store.resume();

        assertThatThrownBy(build::await).isInstanceOf(CancellationException.class);
        again.await();
        assertThat(plan()).contains("index item(tag)");
    }

    @Test
    void aJobThatIsKilledWhileItIsCancelledStaysCancelled() throws IOException {
        store.pauseAt(Keys.EDGE, 1);
        JobHandle dropping = graph.schema().edgeLabel("sells").startDropping();
        store.awaitPause();
        Internals.of(graph).engine().jobs().cancelAll("label.drop", job -> true);

        assertThatThrownBy(afterAKill(dropping)::await).isInstanceOf(CancellationException.class);

        g.V("shop").addE("sells").to(__.V(1)).iterate();
        g.tx().commit();
        assertThat(g.E().count().next()).isEqualTo(ITEMS + 1);
    }

    @Test
    void droppingAnIndexEndsABuildThatHasYetToBegin() {
        JobHandle first = pausedAtSecondBatch(() -> graph.schema().startIndex(BY_TAG));
        JobHandle waiting = graph.schema().startIndex(Index.onVertices("item", "code"));

        assertThat(g.call("cairn.index.drop", Map.of("name", "item(code)"))
                        .select("dropped")
                        .next())
                .isEqualTo(true);
        store.resume();
        first.await();

        assertThatThrownBy(waiting::await).isInstanceOf(CancellationException.class);
        assertThat(graph.schema().indexes()).map(Index::name).containsExactly("item(tag)");
    }

    @Test
    void aBuildGoesOnAfterItsLabelWasRenamed() throws IOException {
        JobHandle build = pausedAtSecondBatch(() -> graph.schema().startIndex(BY_TAG));
        graph.schema().vertexLabel("item").renameTo("article");

        assertThat(afterAKill(build).await().result()).containsEntry("name", "article(tag)");

        assertThat(g.call("cairn.index.list").select("state").toList()).containsExactly("ready");
    }

    @Test
    void waitingForARemovalByItsIdShowsItsResult() {
        assertThat(g.V().count().next()).isEqualTo(ITEMS + 1);
        Object id = g.call("cairn.label.empty", Map.of("label", "item", "wait", false))
                .select("id")
                .next();

        g.call("cairn.job.wait", Map.of("id", id)).iterate();

        assertThat(g.V().count().next()).isEqualTo(1);
    }

    @Test
    void aLabelOfTheOtherKindIsPointedOut() {
        assertThatThrownBy(() ->
                        g.call("cairn.label.empty", Map.of("label", "sells")).iterate())
                .hasMessage("This graph has no vertex label sells, only the edge label of that name.");
    }

    @Test
    void aBuildGoesOnFromWhereAKillLeftIt() throws IOException {
        JobHandle build = pausedAtSecondBatch(() -> graph.schema().startIndex(BY_TAG));
        long done = build.status().done();

        JobHandle resumed = afterAKill(build);

        assertThat(resumed.await().description()).isEqualTo("Create the index item(tag)");
        assertThat(store.entriesWritten()).isEqualTo(10 * (ITEMS - done));
        assertThat(plan()).contains("index item(tag)");
    }

    @Test
    void closingSuspendsAJobAndOpeningResumesIt() {
        JobHandle build = pausedAtSecondBatch(() -> graph.schema().startIndex(BY_TAG));
        Job job = Internals.of(graph).engine().jobs().get(build.status().id());
        store.resumeOnce(job::isStopping);
        graph.close();
        assertThat(build.status().state()).isEqualTo(JobStatus.State.SUSPENDED);

        open(root.resolve("graph"));

        assertThat(g.call("cairn.job.wait", Map.of("id", job.id()))
                        .select("state")
                        .next())
                .isEqualTo("done");
    }

    @Test
    void aUniqueBuildNamesItsDuplicatesAndItsFailureIsListedAfterARestart() {
        g.V(7).property("code", 5).iterate();
        g.tx().commit();

        assertThatThrownBy(() -> graph.schema()
                        .createIndex(Index.onVertices("item", "code").asUnique()))
                .isInstanceOf(ConstraintException.class)
                .hasMessageMatching(".*code = 5 \\(ids [57] and [57]\\).*");
        graph.close();
        open(root.resolve("graph"));

        assertThat(graph.schema().indexes()).isEmpty();
        assertThat(g.<Map<String, Object>>call("cairn.job.list").next())
                .containsEntry("state", "failed")
                .hasEntrySatisfying(
                        "error", error -> assertThat(error).asString().contains("code = 5"));
    }

    @Test
    void emptyingALabelTakesItsEdgesAndSparesWhatIsAddedMeanwhile() {
        graph.schema().createIndex(BY_TAG);
        store.pauseAt(Keys.TAG, 1);
        JobHandle emptying = graph.schema().vertexLabel("item").startEmptying();
        store.awaitPause();
        g.addV("item").property(T.id, "new").addE("sells").from(__.V("shop")).iterate();
        g.tx().commit();
        assertThat(g.V().count().next()).isEqualTo(ITEMS + 2);
        store.resume();

        assertThat(emptying.await().result()).containsEntry("removed", (long) ITEMS);

        assertThat(g.V("shop").out().id().toList()).containsExactly("new");
        assertThat(graph.schema().indexes()).hasSize(1);
    }

    @Test
    void aLabelThatIsBeingDroppedTakesNothingNewAndTheDropSurvivesAKill() throws IOException {
        graph.schema().createIndex(Index.onEdges("sells", "price"));
        graph.schema().declare(LabelSchema.ofEdges("sells").withMultiplicity(Multiplicity.ONE2MANY));
        store.pauseAt(Keys.EDGE, 1);
        JobHandle dropping = graph.schema().edgeLabel("sells").startDropping();
        store.awaitPause();
        g.addV().addE("sells").from(__.V("shop")).iterate();
        assertThatThrownBy(g.tx()::commit).hasMessageContaining("sells is being dropped");

        afterAKill(dropping).await();

        assertThat(graph.schema().describe()).map(label -> label.get("label")).containsExactly("item", "shop");
        assertThat(Internals.of(graph).engine().catalog().indexes().all()).isEmpty();
        g.V("shop").addE("sells").to(__.V(1)).outV().addE("sells").to(__.V(1)).iterate();
        g.tx().commit();
        assertThat(g.E().count().next()).isEqualTo(2);
    }

    @Test
    void aDeclaredEndIsNotDropped() {
        graph.schema().declare(LabelSchema.ofEdges("sells").joining("shop", "item"));

        assertThatThrownBy(() ->
                        g.call("cairn.label.drop", Map.of("label", "item")).iterate())
                .hasMessageContaining("a declared end of the edge label sells");
    }

    @Test
    void aDeclarationSurvivesAKillAndACancelledOneLeavesNoRule() throws IOException {
        LabelSchema sells = LabelSchema.ofEdges("sells").withMultiplicity(Multiplicity.ONE2MANY);
        store.pauseAt(Keys.INDEX, 1);
        JobHandle first = graph.schema().startDeclaring(sells);
        store.awaitPause();
        cancel(first);
        assertThat(Internals.of(graph).engine().catalog().rules().isEmpty()).isTrue();
        assertThat(Internals.of(graph).engine().catalog().indexes().all()).isEmpty();

        store.pauseAt(Keys.INDEX, 1);
        JobHandle second = graph.schema().startDeclaring(sells);
        store.awaitPause();
        afterAKill(second).await();

        assertThat(graph.schema().edgeLabel("sells").declaration()).contains(sells);
    }

    @Test
    void clearingKeepsSchemasAndVariablesAndFailsOlderWriters() {
        graph.schema().createIndex(Index.onVertices("item", "code").asUnique());
        GraphTraversalSource older = graph.tx().<CairnGraph>createThreadedTx().traversal();
        older.V(1).property("code", -1).iterate();
        assertThat(g.V().out().count().next()).isEqualTo(ITEMS);

        g.call("cairn.clear").iterate();

        assertThat(g.V().count().next()).isZero();
        assertThat(older.V().out().count().next()).isEqualTo(ITEMS);
        assertThatThrownBy(older.tx()::commit).isInstanceOf(ConflictException.class);
        assertThat(graph.variables().get("kept")).contains(true);
        graph.addVertex(T.label, "item", T.id, 1, "code", 1);
        g.tx().commit();
        assertThat(g.V().has("item", "code", 1).both().toList()).isEmpty();
        assertThat(graph.schema().indexes()).hasSize(1);
    }

    @Test
    void aClearThatIsResumedAfterItsCommitSparesWhatCameLater() throws IOException {
        // The job writes its own record with the clearing, and again at its end.
        store.pauseAt(Keys.SYSTEM, 2);
        JobHandle clearing = graph.jobs().startClearing();
        store.awaitPause();
        graph.addVertex(T.id, "later");
        g.tx().commit();

        afterAKill(clearing).await();

        assertThat(g.V().id().toList()).containsExactly("later");
    }

    @Test
    void compactingGivesBackTheSpaceOfWhatWasRemoved() {
        long full = (Long) graph.jobs().startCompacting().await().result().get("fileBytes");
        g.call("cairn.label.empty", Map.of("label", "item")).iterate();
        g.tx().commit();

        assertThat((Long) graph.jobs().startCompacting().await().result().get("fileBytes"))
                .isLessThan(full / 10);
    }

    private JobHandle pausedAtSecondBatch(Supplier<JobHandle> start) {
        store.pauseAt(Keys.INDEX, 2);
        JobHandle job = start.get();
        store.awaitPause();
        return job;
    }

    private void cancel(JobHandle job) {
        store.resumeOnce(() -> job.status().state() == JobStatus.State.CANCELLING);
        assertThat(g.call("cairn.job.cancel", Map.of("id", job.status().id()))
                        .select("state")
                        .next())
                .isIn("cancelling", "cancelled");
        assertThat(Internals.of(graph)
                        .engine()
                        .jobs()
                        .get(job.status().id())
                        .awaitEnd()
                        .state())
                .isEqualTo(JobStatus.State.CANCELLED);
    }

    /** Goes on in a copy of the files as they are while the job is paused. */
    private JobHandle afterAKill(JobHandle job) throws IOException {
        Path copy = root.resolve("killed");
        Files.createDirectories(copy.resolve("spaces"));
        TestFiles.copy(graph.maintenance().checkpoint(), copy.resolve("spaces/default"));
        store.resume();
        graph.close();
        open(copy);
        return graph.jobs().get(job.status().id());
    }

    private String plan() {
        return g.V().has("item", "tag", 10).explain().toString();
    }
}
