package io.cairngraph.engine.tx;

import io.cairngraph.StorageException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Lifetime;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.cache.AdjacencyTable;
import io.cairngraph.engine.cache.GraphCache;
import io.cairngraph.engine.cache.Lookahead;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.Expiry;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.store.Snapshot;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot under one write buffer: every read of the graph goes through here. Several threads may share one. A vertex
 * or an edge that does not exist for this transaction reads as null.
 */
public final class Transaction implements AutoCloseable {
    /** The {@code readAt} of a row that did not come straight from a snapshot. */
    public static final long UNCOMMITTED = -1;

    /** With more edge labels than this, a hop with no label first asks which of them a vertex has. */
    private static final int FEW_LABELS = 3;

    /** Something that lasts as long as a transaction. It may be closed twice, and from any thread. */
    public interface Attachment {
        void close();
    }

    final EngineCore engine;
    final Snapshot snapshot;
    final long number;
    final GraphCache cache;

    /** Null unless the store is remote. */
    final @Nullable Lookahead lookahead;

    final Expiry expiry;
    final long now;

    final @Nullable Visibility visibility;

    private final Catalog catalog;
    private final Access access;
    private final boolean isFork;
    /** This transaction and its forks, of which the last to end closes the snapshot. */
    private final AtomicInteger holders;

    private final AtomicBoolean ended = new AtomicBoolean();
    private final Object turn = new Object();
    private volatile @Nullable WriteBuffer buffer;

    /**
     * Set after the buffer. Every read asks for that, and on ARM a volatile load holds up all later ones. A thread can miss
     * this only while it races with the first write, which it need not see then.
     */
    private boolean hasBuffer;

    private volatile @Nullable Map<Object, Attachment> attachments;

    Transaction(EngineCore engine, Snapshot snapshot, Access access, Expiry expiry, long now, boolean filters) {
        this.engine = engine;
        this.lookahead = snapshot.prefetches() ? new Lookahead(snapshot, engine.cache()) : null;
        this.snapshot = lookahead == null ? snapshot : lookahead;
        this.number = snapshot.number();
        this.cache = engine.cache();
        this.catalog = engine.catalog();
        this.access = access;
        this.isFork = false;
        this.holders = new AtomicInteger(1);
        this.expiry = expiry;
        this.now = now;
        this.visibility = filters ? Visibility.of(this) : null;
    }

    private Transaction(Transaction original) {
        this.engine = original.engine;
        this.snapshot = original.snapshot;
        this.lookahead = original.lookahead;
        this.number = original.number;
        this.cache = original.cache;
        this.catalog = original.catalog;
        this.access = original.access;
        this.isFork = true;
        this.holders = original.holders;
        this.buffer = original.buffer;
        this.hasBuffer = buffer != null;
        this.expiry = original.expiry;
        this.now = original.now;
        this.visibility = original.visibility == null ? null : Visibility.of(this);
    }

    /**
     * A read-only transaction that sees what this one does, and stays readable after this one has ended. The caller
     * closes it. If this one has writes, the fork sees its later writes too.
     */
    public Transaction fork() {
        checkOpen();
        if (holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
            throw new IllegalStateException("The transaction has ended");
        }
        return new Transaction(this);
    }

    public EngineCore engine() {
        return engine;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Access access() {
        return access;
    }

    /** What it reads, without its own writes and with nothing hidden. */
    public Snapshot snapshot() {
        return snapshot;
    }

    public GraphCache cache() {
        return cache;
    }

    public Expiry expiry() {
        return expiry;
    }

    /** The one clock reading by which it judges expiry; 0 where nothing can expire. */
    public long now() {
        return now;
    }

    /** The number of the commit that this transaction reads. */
    public long number() {
        return number;
    }

    public boolean hasWrites() {
        return hasBuffer;
    }

    /** Whether some of what is stored may be hidden from this transaction. */
    public boolean isFiltered() {
        return visibility != null;
    }

    /** As {@link #isFiltered()} for one label: its elements, their keys, or an edge's ends. */
    public boolean isFiltered(Label label) {
        return filters(label.id());
    }

    boolean filters(int labelId) {
        return visibility != null && visibility.filters(labelId);
    }

    /** Whether the stored vertex is gone for readers, because its TTL has ended or it is condemned. */
    public boolean hasExpired(int vertex) {
        Label label = catalog.ordinals().labelOf(vertex);
        if (label == null || !expiry.concerns(label)) {
            return false;
        }
        Lifetime lifetime = expiry.lifetime(label.id());
        Lifetime.Term term = lifetime.term();
        if (term != null && !term.countsFromWrite() && lifetime.ended().isEmpty()) {
            // The cache has the key's values decoded.
            Object time = cache.vertices.value(snapshot, number, vertex, term.keyId());
            return term.isOver(Expiry.latest(term, time), now) || expiry.isCondemned(vertex);
        }
        VertexRecord record = lifetime.isActive() ? cache.vertices.record(snapshot, vertex) : null;
        return record == null ? expiry.isCondemned(vertex) : hasExpired(new StoredElement.OfVertex(record));
    }

    /** As {@link #hasExpired(int)}; an edge also goes with either of its ends. */
    public boolean hasExpired(StoredElement element) {
        if (element instanceof StoredElement.OfEdge edge) {
            return expiry.isOver(edge, now)
                    || hasExpired(edge.key().source())
                    || hasExpired(edge.key().target());
        }
        return expiry.isCondemned(((StoredElement.OfVertex) element).record().ordinal()) || expiry.isOver(element, now);
    }

    /** The snapshot's version of an element, whatever is buffered or hidden. */
    public @Nullable StoredElement stored(StoredElement element) {
        return element instanceof StoredElement.OfEdge edge
                ? storedEdge(edge.key())
                : storedVertex(((StoredElement.OfVertex) element).record().ordinal());
    }

    public StoredElement.@Nullable OfVertex storedVertex(int vertex) {
        VertexRecord record = cache.vertices.record(snapshot, vertex);
        return record == null ? null : new StoredElement.OfVertex(record);
    }

    public StoredElement.@Nullable OfEdge storedEdge(EdgeKey edge) {
        byte[] row = snapshot.get(catalog.keys().outCopy(edge));
        return row == null ? null : new StoredElement.OfEdge(catalog.label(edge.type()), edge, row);
    }

    public boolean isEnded() {
        return ended.get();
    }

    public @Nullable VertexRecord vertex(int vertex) {
        return visibility == null || visibility.shows(vertex) ? unfilteredVertex(vertex) : null;
    }

    public @Nullable VertexRecord unfilteredVertex(int vertex) {
        WriteBuffer.VertexChange change = change(vertex);
        return change != null ? change.after : cache.vertices.record(snapshot, vertex);
    }

    /** As {@link VertexRecord#value}. */
    public @Nullable Object value(int vertex, int keyId) {
        if (visibility != null && !visibility.shows(vertex, keyId)) {
            return null;
        }
        WriteBuffer.VertexChange change = change(vertex);
        if (change == null) {
            return cache.vertices.value(snapshot, number, vertex, keyId);
        }
        VertexRecord record = change.after;
        return record == null ? null : record.value(keyId);
    }

    /** For a vertex that exists or once did. */
    public Label labelOf(int vertex) {
        Label label = catalog.ordinals().labelOf(vertex);
        catalog.ordinals().checkReadable(number);
        if (vertex == Ordinals.NONE) {
            throw new IllegalStateException("The vertex was removed.");
        }
        if (label == null) {
            throw new StorageException("The graph is damaged: no label owns the vertex with ordinal " + vertex);
        }
        return label;
    }

    /** For a vertex that exists, or that this transaction dropped. */
    public Object idOf(int vertex) {
        Object supplied = null;
        if (labelOf(vertex).rows().has(Reserved.ID)) {
            WriteBuffer.VertexChange change = change(vertex);
            supplied = change != null ? change.suppliedId : cache.vertices.value(snapshot, number, vertex, Reserved.ID);
        }
        return supplied != null ? supplied : (Object) catalog.ids().ofVertex(vertex);
    }

    /** To be asked of each key that is read from a {@link VertexRecord} or an edge's row. */
    public boolean shows(Label label, int keyId) {
        return visibility == null || visibility.shows(label, keyId);
    }

    public byte @Nullable [] edgeRow(EdgeKey edge) {
        return edgeRow(edge, Bytes.EMPTY, UNCOMMITTED);
    }

    /** As {@link #edgeRow(EdgeKey)}, with no read if {@code known} was the stored row at this transaction's commit. */
    public byte @Nullable [] edgeRow(EdgeKey edge, byte[] known, long readAt) {
        if (visibility == null || !visibility.filters(edge.type())) {
            return unfilteredEdgeRow(edge, known, readAt);
        }
        byte[] row = visibility.admits(edge) ? unfilteredEdgeRow(edge, known, readAt) : null;
        WriteBuffer writes = buffer;
        boolean expired = row != null
                && visibility.needsRows(edge.type())
                && (writes == null || writes.edge(edge) == null)
                && expiry.isOver(new StoredElement.OfEdge(catalog.label(edge.type()), edge, row), now);
        return expired ? null : row;
    }

    public byte @Nullable [] unfilteredEdgeRow(EdgeKey edge, byte[] known, long readAt) {
        WriteBuffer writes = buffer();
        if (writes != null) {
            if (writes.dropsEndOf(edge)) {
                return null;
            }
            WriteBuffer.EdgeChange change = writes.edge(edge);
            if (change != null) {
                return change.after;
            }
        }
        byte[] row = readAt == number ? known : cache.edgeRow(edge, number);
        return row != null ? row : snapshot.get(catalog.keys().outCopy(edge));
    }

    public @Nullable Object edgeValue(Label label, byte[] row, int keyId) {
        return shows(label, keyId) ? EdgeRows.value(label, row, keyId) : null;
    }

    /**
     * The signed types under which a vertex may have edges, ascending and not to be changed. Null where there are so few
     * edge labels that trying each is quicker.
     */
    public int @Nullable [] edgeTypes(int vertex) {
        if (catalog.labels(ElementKind.EDGE).size() <= FEW_LABELS) {
            return null;
        }
        int[] stored = cache.edgeTypes.types(snapshot, vertex);
        WriteBuffer writes = buffer;
        return writes == null ? stored : writes.withAddedTypes(vertex, stored);
    }

    /** Says that the vertices with these ids are about to be looked up, which on a cluster then takes a batch. */
    public void expectVertices(@Nullable Object[] ids) {
        if (lookahead != null && ids.length > 1) {
            int[] likely = IdLookup.likelyVertices(this, ids);
            lookahead.reached(likely, 0, likely.length);
        }
    }

    /** The ordinal of the vertex with an id, or -1. A text that is no id is tried as the number or UUID it spells. */
    public int findVertex(@Nullable Object id) {
        int vertex = findVertexExactly(id);
        return vertex < 0 && id instanceof String text ? findVertexExactly(Ids.spelledBy(text)) : vertex;
    }

    public int findVertexExactly(@Nullable Object id) {
        int vertex = IdLookup.vertex(this, Ids.canonical(id));
        return vertex < 0 || visibility == null || visibility.shows(vertex) ? vertex : -1;
    }

    /** As {@link #findVertex}. */
    public @Nullable EdgeKey findEdge(@Nullable Object id) {
        EdgeKey edge = findEdgeExactly(id);
        return edge == null && id instanceof String text ? findEdgeExactly(Ids.spelledBy(text)) : edge;
    }

    public @Nullable EdgeKey findEdgeExactly(@Nullable Object id) {
        EdgeKey edge = IdLookup.edge(this, Ids.canonical(id));
        return edge == null || !filters(edge.type()) || edgeRow(edge) != null ? edge : null;
    }

    /** How many elements a label has, this transaction's own writes included; empty if only a scan can tell. */
    public OptionalLong count(Label label) {
        WriteBuffer writes = buffer;
        if (isFiltered(label) || (writes != null && label.kind() == ElementKind.EDGE && writes.dropsVertices())) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(stored(Counters.elements(label.id())) + (writes == null ? 0 : writes.growth(label)));
    }

    /** One of {@link Counters} at the snapshot, whatever is buffered or hidden. For planning. */
    public long stored(long counter) {
        return engine.count(snapshot, counter);
    }

    /** Brings the edges of a whole extent into the cache in one scan, ahead of reading most of them. */
    public void preload(int extent, int signedType, boolean withRows) {
        AdjacencyTable table = cache.adjacency(signedType, withRows);
        if (!table.isDense(extent)) {
            table.loadExtent(snapshot, extent);
        }
    }

    /** What is kept under a key until this transaction ends; made at the first call. */
    public synchronized Attachment attachment(Object key, Supplier<Attachment> make) {
        Map<Object, Attachment> all = attachments;
        if (all == null) {
            all = new ConcurrentHashMap<>();
            attachments = all;
        }
        Attachment attachment = all.computeIfAbsent(key, absent -> make.get());
        // Afterwards, so that a close on another thread either finds it or is found here.
        checkOpen();
        return attachment;
    }

    /** Makes one change. It is atomic among the threads that share this transaction. */
    public synchronized <R> R edit(Function<Editor, R> change) {
        checkOpen();
        if (isFork) {
            throw new IllegalStateException("This view of the graph is read-only");
        }
        return change.apply(new Editor(this));
    }

    /** Does some reads and edits while no other thread that shares this transaction does the like. */
    public <R> R inTurn(Supplier<R> work) {
        synchronized (turn) {
            return work.get();
        }
    }

    /**
     * Ends the transaction, whether or not it succeeds.
     *
     * @throws ConflictException if another transaction got in the way
     * @throws ConstraintException if it would break a rule of the graph
     * @throws TransactionTooLargeException if its feed entries, or the edges of the vertices that it drops, do not fit the heap
     */
    public synchronized void commit() {
        checkOpen();
        try {
            WriteBuffer writes = buffer;
            if (writes != null && !isFork) {
                engine.commit(this, writes);
            }
        } finally {
            close();
        }
    }

    /** Rolls back, unless it has ended. Any thread may call it. */
    @Override
    public void close() {
        if (ended.compareAndSet(false, true) && holders.decrementAndGet() == 0) {
            snapshot.close();
        }
        WriteBuffer writes = buffer;
        if (writes != null && !isFork) {
            writes.budget.close();
        }
        Map<Object, Attachment> attached = attachments;
        if (attached != null) {
            attached.values().forEach(Attachment::close);
        }
    }

    public @Nullable WriteBuffer buffer() {
        return hasBuffer ? buffer : null;
    }

    /** Only within {@link #edit}. */
    public WriteBuffer ensureBuffer() {
        WriteBuffer writes = buffer;
        if (writes == null) {
            writes = new WriteBuffer(catalog);
            buffer = writes;
            hasBuffer = true;
        }
        return writes;
    }

    private WriteBuffer.@Nullable VertexChange change(int vertex) {
        WriteBuffer writes = buffer();
        return writes == null ? null : writes.vertex(vertex);
    }

    private void checkOpen() {
        if (ended.get() || engine.isClosed()) {
            throw new IllegalStateException(engine.isClosed() ? "The graph is closed" : "The transaction has ended");
        }
    }
}
