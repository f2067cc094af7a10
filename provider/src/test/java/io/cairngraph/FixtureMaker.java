package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.RandomValues;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.Condemnation;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/**
 * Makes the stored graph of {@link FixtureTest}: a zip of a data folder that was not closed, with a text of what it holds,
 * and of a backup and an archive of an earlier state, with a text of that.
 * Run it with the zip's path when the format gets a new number, and keep the older zips. docs/format.md has the command.
 */
public final class FixtureMaker {
    static final String EXPECTED = "expected.txt";
    static final String FOLDER = "graph";
    static final String EARLIER = "earlier.txt";
    static final String BACKUPS = "backups";
    static final String ARCHIVE = "archive";

    static final String CHURNED = "churned";

    private static final int CHURN_LIMIT = 4096;

    /** Longer than any release will be in use. */
    private static final Duration AGES = Duration.ofDays(300_000);

    private FixtureMaker() {}

    public static void main(String[] arguments) throws IOException {
        make(Path.of(arguments[0]));
    }

    static void make(Path zip) throws IOException {
        Path work = Files.createTempDirectory(Scratch.ROOT, "fixture");
        Path live = work.resolve("live");
        Path stored = Files.createDirectory(work.resolve("stored"));
        try (CairnGraph other = TestGraphs.open(live, Settings.SPACE, "other")) {
            other.schema().declare(LabelSchema.ofVertices("only"));
            other.schema().setStrict(true);
            other.addVertex("only");
            other.tx().commit();
        }
        try (CairnGraph graph = TestGraphs.open(
                live,
                Settings.PARTITIONS,
                3,
                Settings.ARCHIVE,
                stored.resolve(ARCHIVE).toString())) {
            Internals.of(graph).engine().sweeper().stop();
            churn(graph);
            graph.feed().enable(AGES);
            addValues(graph);
            addIdsAndIndexes(graph);
            load(graph, work);
            alter(graph);
            graph.maintenance().backUp(stored.resolve(BACKUPS));
            Files.write(stored.resolve(EARLIER), escaped(TestGraphs.contents(graph)));
        }
        AtomicReference<PausingStore> store = new AtomicReference<>();
        try (CairnGraph graph =
                TestGraphs.openThrough(live, real -> store.updateAndGet(none -> new PausingStore(real)))) {
            Internals.of(graph).engine().sweeper().stop();
            leaveWorkUndone(graph, store.get());
            TestFiles.copy(live, stored.resolve(FOLDER));
            store.get().resume();
            Files.write(stored.resolve(EXPECTED), describe(graph));
        }
        TestFiles.zip(stored, zip);
    }

    /** Everything that users can learn of a graph once its jobs have ended, but for when they ended. */
    static List<String> describe(CairnGraph graph) {
        List<String> lines = new ArrayList<>();
        for (JobStatus job : graph.jobs().list()) {
            if (!job.kind().equals("sweep")) {
                lines.add(job.description() + ": "
                        + Internals.of(graph)
                                .engine()
                                .jobs()
                                .get(job.id())
                                .awaitEnd()
                                .state());
            }
        }
        lines.addAll(TestGraphs.contents(graph));
        lines.addAll(graph.schema().export().replaceAll("\\s+", " ").lines().toList());
        for (GraphChange change : graph.feed().read(null, 10_000)) {
            lines.add(change.position() + " " + change.time() + " " + change.operation() + " " + change.label() + " "
                    + change.id() + " " + change.from() + " " + change.to() + " " + show(change.before()) + " "
                    + show(change.after()));
        }
        return escaped(lines);
    }

    /** Random texts have line breaks and unprintable characters. */
    static List<String> escaped(List<String> lines) {
        return lines.stream().map(StringEscapeUtils::escapeJava).toList();
    }

    private static String show(GraphChange.Image image) {
        return image == null ? "none" : TestGraphs.show(image.values()) + TestGraphs.show(image.meta());
    }

    /** Makes what only format 2 has: a second block of ids, free extents, and a vertex in one that was leased again. */
    static void churn(CairnGraph graph) {
        Ordinals ordinals = Internals.of(graph).engine().catalog().ordinals();
        int capacity = ordinals.capacity();
        ordinals.lowerLimit(CHURN_LIMIT);
        for (int made = 0; made < 5 * CHURN_LIMIT; made += Ordinals.EXTENT_SIZE) {
            Threads.retrying(graph, g -> {
                IntStream.range(0, Ordinals.EXTENT_SIZE)
                        .forEach(i -> graph.addVertex(CHURNED).remove());
                g.V().hasLabel(CHURNED).drop().iterate();
                return graph.addVertex(CHURNED);
            });
        }
        ordinals.lowerLimit(capacity);
    }

    private static void addValues(CairnGraph graph) {
        RandomValues values = new RandomValues(1);
        Vertex typed = graph.addVertex(T.label, "typed", T.id, "typed");
        Edge edge = typed.addEdge("typed", typed);
        for (ValueType type : ValueType.values()) {
            Object value = values.of(type);
            typed.property(type.title(), value);
            edge.property(type.title(), value);
            graph.variables().set(type.title(), value);
            typed.property(Cardinality.list, "mixed", value, "type", type.title());
        }
        for (int key = 0; key < 40; key++) {
            typed.property("wide" + key, key);
            edge.property("wide" + key, key);
        }
        graph.addVertex(T.label, "typed", "string", "long ".repeat(400), "integer", "not one");
        graph.tx().commit();
        graph.schema().createIndex(Index.onVertices("typed", "mixed"));
    }

    private static void addIdsAndIndexes(CairnGraph graph) {
        graph.schema()
                .declare(LabelSchema.ofVertices("person")
                        .with(PropertySchema.of("name", String.class).asRequired())
                        .with(PropertySchema.of("nick", String.class).withCardinality(Cardinality.set)));
        graph.schema()
                .declare(LabelSchema.ofEdges("knows")
                        .joining("person", "person")
                        .withMultiplicity(Multiplicity.ONE2ONE)
                        .with("since", Long.class)
                        .asStrict());
        graph.schema().createIndex(Index.onVertices("person", "name").asUnique());
        graph.schema().createIndex(Index.onVertices("person", "nick", "age"));
        graph.schema().createIndex(Index.onEdges("knows", "~to", "since").named("latest"));
        Vertex last = graph.addVertex(T.label, "person", "name", "generated", "age", 1, "old", 1, "old", 2);
        for (Object id : List.of(1, 2L, "three", new UUID(4, 4), (Long) last.id() + 1000)) {
            Vertex next = graph.addVertex(T.label, "person", T.id, id, "name", "p" + id, "nick", "a", "nick", "b");
            last.addEdge("knows", next, T.id, id, "since", 2000);
            last = next;
        }
        graph.addVertex("doomed");
        graph.tx().commit();
    }

    private static void load(CairnGraph graph, Path scratch) {
        try (BulkLoad load = new BulkLoad(
                Internals.of(graph).engine(),
                new BulkLoad.Settings(OnExisting.FAIL, "loaded", "next", "labels", scratch, 16 << 20, 1, true))) {
            load.vertex("a", List.of(), List.of(Value.single("n", 1)), false);
            load.vertex("b", List.of(), List.of(Value.single("n", 1)), false);
            load.edge(null, null, load.find("a"), load.find("b"), List.of(), false);
            load.commit(progress -> {});
        }
    }

    private static void alter(CairnGraph graph) {
        Schema schema = graph.schema();
        schema.vertexLabel("person").dropKey("old");
        schema.renameKey("age", "years");
        schema.edgeLabel("next").renameTo("then");
        schema.declare(LabelSchema.ofVertices("loaded")
                .with(PropertySchema.of("filled", Integer.class).withDefault(7)));
        schema.vertexLabel("doomed").startDropping().await();
        schema.dropIndex(Objects.requireNonNull(
                schema.createIndex(Index.onVertices("person", "years")).name()));
        assertThatThrownBy(
                        () -> schema.createIndex(Index.onVertices("loaded", "n").asUnique()))
                .isInstanceOf(ConstraintException.class);
    }

    /** All of this is only in the log. */
    private static void leaveWorkUndone(CairnGraph graph, PausingStore store) {
        Schema schema = graph.schema();
        schema.createIndex(Index.onVertices("visit", "at"));
        schema.vertexLabel("visit").setTtl(Ttl.after("at", Duration.ofDays(1)).countedIn(TimeUnit.MILLISECONDS));
        schema.edgeLabel("saw").setTtl(Ttl.afterLastWrite(AGES));
        Vertex live = graph.addVertex(T.label, "visit", T.id, "live", "at", Instant.parse("3000-01-01T00:00:00Z"));
        live.addEdge("saw", graph.addVertex(T.label, "visit", T.id, "expired", "at", 0));
        live.addEdge("saw", live);
        Vertex condemned = graph.addVertex(T.label, "loaded", T.id, "condemned");
        condemned.addEdge("then", live);
        graph.tx().commit();
        schema.vertexLabel("visit").setTtl(Ttl.after("at", AGES).countedIn(TimeUnit.MILLISECONDS));
        Condemnation.drop(Internals.of(graph).engine(), condemned.id());

        store.pauseAt(Keys.INDEX, 1);
        schema.startIndex(Index.onEdges("knows", "since"));
        store.awaitPause();
    }
}
