package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Snapshot;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Any number of vertices and edges that become one commit. For one thread; other threads may read and write the graph
 * meanwhile, and are held up only while the files are ingested. Closing it without {@link #commit} changes nothing.
 *
 * <p>An element that cannot be loaded is refused at once with a {@link RejectedException}, and leaves no trace.
 */
public final class BulkLoad implements AutoCloseable {
    /**
     * How a load behaves, and what it may use.
     *
     * @param labelsKey the property that lists a vertex's labels if it has several
     * @param scratch a folder on a disk with room for the load
     * @param memory the bytes of heap that the load may take
     * @param optimize false to take every element the long way
     */
    public record Settings(
            OnExisting onExisting,
            String vertexLabel,
            String edgeLabel,
            String labelsKey,
            Path scratch,
            long memory,
            int threads,
            boolean optimize) {}

    /** What became of one row. */
    public enum Outcome {
        ADDED,
        /** Added to an earlier row of this load. */
        MERGED,
        UPDATED,
        SKIPPED
    }

    private final Engine engine;
    private final Scratch scratch;
    private final long rulesVersion;
    private final Snapshot start;
    private final Transaction existing;

    private final ExternalSort sort;
    private final SortedFiles files;
    private final LoadContext context;
    private final VertexLoad vertices;
    private final EdgeLoad edges;
    private final ElementWrites writes;
    private final Queue<EdgeWriter> idleWriters = new ConcurrentLinkedQueue<>();
    private final AtomicLong batchedEdges = new AtomicLong();

    public BulkLoad(Engine engine, Settings settings) {
        this.engine = engine;
        this.scratch = new Scratch(settings.scratch(), settings.memory() / 2);
        engine.catchUp();
        this.rulesVersion = engine.catalog().rules().version();
        // The claims' snapshot is the older of the two, so that no change can fall between them unseen.
        this.start = engine.snapshot();
        this.existing = engine.begin(Access.UNRESTRICTED);
        this.sort = new ExternalSort(engine.catalog().keys(), scratch, settings.memory() / 2, settings.threads());
        this.files = new SortedFiles(engine.store());
        this.context = new LoadContext(existing, start, settings, scratch, sort);
        this.writes = new ElementWrites(context);
        this.vertices = new VertexLoad(context, writes);
        this.edges = new EdgeLoad(context, writes);
    }

    /** Whether the graph had any vertex when the load began. */
    public boolean hadVertices() {
        return vertices.hadVertices();
    }

    /**
     * Adds a vertex, or adds to one.
     *
     * @param labels the first is the vertex's own; none stands for the default one
     * @param mergeRepeats whether rows with one id add up; otherwise the second is refused
     */
    public Outcome vertex(@Nullable Object id, List<String> labels, List<Value> values, boolean mergeRepeats) {
        try {
            return vertices.add(id, labels, values, mergeRepeats);
        } catch (IllegalArgumentException | ConstraintException e) {
            throw RejectedException.of(e);
        }
    }

    /** The handle, for {@link #edge}, of the vertex of this load or of the graph with exactly this id; negative if none. */
    public int find(Object id) {
        Object canonical = Ids.canonical(id);
        return canonical == null ? -1 : vertices.find(canonical);
    }

    /** As {@link #find}, but failing that the vertex whose id is spelt the same, as 7 and "7" are. */
    public int findEnd(Object id) {
        Object canonical = Ids.canonical(id);
        return canonical == null ? -1 : vertices.findEnd(canonical);
    }

    /** The id, unless the graph has no such element but one whose id is spelt the same, as 7 and "7" are: then that one's. */
    public Object asStored(ElementKind kind, Object id) {
        boolean vertex = kind == ElementKind.VERTEX;
        Object canonical = (vertex ? vertices.hadVertices() : edges.hadEdges()) ? Ids.canonical(id) : null;
        Object twin = canonical == null ? null : LoadContext.twinOf(canonical);
        Predicate<Object> isStored =
                each -> vertex ? existing.findVertexExactly(each) >= 0 : existing.findEdgeExactly(each) != null;
        return canonical != null && twin != null && isStored.test(twin) && !isStored.test(canonical) ? twin : id;
    }

    /** False if each edge must be checked against those before it. */
    public boolean takesBatches() {
        return !context.hasAmbiguousIds
                && context.indexes.all().stream()
                        .noneMatch(index -> index.unique() && index.label().kind() == ElementKind.EDGE);
    }

    public EdgeBatch newBatch(int size) {
        return new EdgeBatch(this, vertices, edges, size);
    }

    /** How many edges the closed batches have added. */
    public long batchedEdges() {
        return batchedEdges.get();
    }

    /** How many elements of each label have been added, by name. No batch may be open. */
    public Map<String, Long> added(ElementKind kind) {
        Map<String, Long> counts = new TreeMap<>();
        for (Label label : context.catalog.labels(kind)) {
            long count = allWrites()
                    .mapToLong(each -> each.counters().get(Counters.elements(label.id())))
                    .sum();
            if (count > 0) {
                counts.put(label.name(), count);
            }
        }
        return counts;
    }

    public String labelOf(int vertex) {
        return existing.labelOf(vertex).name();
    }

    public List<String> vertexLabels() {
        return context.catalog.labels(ElementKind.VERTEX).stream()
                .map(Label::name)
                .toList();
    }

    /** How many rows have been taken that are past their label's TTL. No batch may be open. */
    public long expiredRows() {
        return allWrites().mapToLong(ElementWrites::expiredRows).sum();
    }

    /** Null unless the label's schema declares a class for the key. */
    public @Nullable Class<?> declaredClass(ElementKind kind, @Nullable String label, String key) {
        Label known = context.catalog.label(kind, label != null ? label : context.defaultLabel(kind));
        Declaration.KeyRule rule = known == null ? null : known.rules().of(context.catalog.keyId(key));
        return rule == null || rule.type() == null ? null : rule.type().javaClass();
    }

    private Stream<ElementWrites> allWrites() {
        return Stream.concat(Stream.of(writes), idleWriters.stream().map(EdgeWriter::writes));
    }

    EdgeWriter borrowWriter() {
        EdgeWriter idle = idleWriters.poll();
        return idle != null ? idle : new EdgeWriter(context, new ElementWrites(context));
    }

    void giveBack(EdgeWriter writer, int added) {
        batchedEdges.addAndGet(added);
        idleWriters.add(writer);
    }

    /** As {@link #vertex}. */
    public Outcome edge(
            @Nullable Object id, @Nullable String label, int from, int to, List<Value> values, boolean mergeRepeats) {
        try {
            return edges.add(id, label, from, to, values, mergeRepeats);
        } catch (IllegalArgumentException | ConstraintException e) {
            throw RejectedException.of(e);
        }
    }

    /**
     * Makes the load durable and visible, all at once. Transactions that are writing at that moment fail and can be run
     * again.
     *
     * @param progress takes the fraction of the files that is written
     * @throws ConflictException if another commit has since taken an id or a unique value of this load, changed an
     *     element that it updates, dropped a vertex that it refers to, or changed the indexes, schemas or TTLs;
     *     or if an element that it updates has expired
     */
    public void commit(DoubleConsumer progress) {
        sort.finish(files, progress);
        if (!files.files().isEmpty()) {
            context.claims.vacate(engine);
            engine.ingest(files.files(), this::prepare);
            engine.searchIndexes().awaitCurrent();
        }
    }

    private Commit prepare(Snapshot newest) {
        engine.catchUp();
        if (!ids(engine.catalog().indexes()).equals(ids(context.indexes))) {
            throw conflict("an index was created or dropped");
        }
        if (engine.catalog().rules().version() != rulesVersion) {
            throw conflict("a schema or a TTL was changed, or a label, a key or the whole graph was dropped");
        }
        byte[] ambiguousIds = Keys.counter(Counters.AMBIGUOUS_IDS);
        if (context.generatesIds
                && Counters.decode(newest.get(ambiguousIds)) > Counters.decode(start.get(ambiguousIds))) {
            throw conflict("a transaction supplied an id of the kind that this graph generates");
        }
        context.claims.firstBroken(engine, context.indexes, start, newest).ifPresent(key -> {
            throw conflict(
                    switch (Keys.type(key)) {
                        case Keys.VERTEX_ID, Keys.EDGE_ID -> "a transaction took one of its ids";
                        case Keys.INDEX -> "a transaction took one of its values in a unique index";
                        case Keys.EDGE -> "an edge that it updates was changed, was dropped or expired";
                        default ->
                            "the vertex " + existing.idOf(Keys.vertex(key)) + " was changed, was dropped or expired";
                    });
        });
        Commit commit = new Commit();
        engine.feed().noteLoad(commit);
        allWrites().forEach(each -> {
            for (LongLongCursor counter : each.counters()) {
                commit.count(counter.key, counter.value);
            }
        });
        return commit;
    }

    private static List<Integer> ids(Indexes indexes) {
        return indexes.all().stream().map(IndexDefinition::id).toList();
    }

    private static ConflictException conflict(String cause) {
        return new ConflictException("Nothing was loaded: while the load ran, " + cause + ". Run it again.");
    }

    @Override
    public void close() {
        try (scratch;
                start;
                existing;
                files) {
            sort.close();
        }
    }
}
