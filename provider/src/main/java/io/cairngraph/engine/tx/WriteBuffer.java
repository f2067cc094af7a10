package io.cairngraph.engine.tx;

import com.carrotsearch.hppc.IntLongHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongObjectHashMap;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.cache.Adjacency;
import io.cairngraph.engine.cache.EdgeTypeTable;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A transaction's uncommitted changes: for each element that it touched, the stored version and the present one. */
public final class WriteBuffer {
    /** A change to either kind of element. */
    public abstract static class Change {
        public final Label label;
        /** How many elements were changed before this one first was. */
        final int position;
        /** What it has been charged to the budget. */
        long cost;

        Change(Label label, int position) {
            this.label = label;
            this.position = position;
        }
    }

    public static final class VertexChange extends Change {
        public final int ordinal;
        public final @Nullable Object suppliedId;
        public final @Nullable VertexRecord before;

        public volatile @Nullable VertexRecord after;

        VertexChange(VertexRecord either, @Nullable VertexRecord before, int position) {
            super(either.label(), position);
            this.ordinal = either.ordinal();
            this.suppliedId = either.suppliedId();
            this.before = before;
        }
    }

    public static final class EdgeChange extends Change {
        public final EdgeKey key;
        public final byte @Nullable [] before;
        public volatile byte @Nullable [] after;

        EdgeChange(Label label, EdgeKey key, byte @Nullable [] before, int position) {
            super(label, position);
            this.key = key;
            this.before = before;
        }
    }

    /** Guards that the transaction took by name, each with what it stands for. */
    public final Map<Long, Supplier<String>> claims = new LinkedHashMap<>();
    /** Variables, with null for one that is removed. */
    public final Map<String, @Nullable Object> variables = Collections.synchronizedMap(new LinkedHashMap<>());
    /** Whether an id was supplied that this space could also generate. */
    public boolean suppliesAmbiguousIds;

    /** Whether the vertices that it drops are condemned, however few edges they have. */
    public boolean condemns;

    /** Whether it is a sweep's or a job's, and only removes. */
    public boolean tidies;
    /** Expired elements whose ids were given to new ones. */
    public final List<StoredElement> expiredHolders = new ArrayList<>(0);

    public final WriteBudget budget = new WriteBudget();

    private final Catalog catalog;
    private final Keys keys;
    private final List<Change> changes = new ArrayList<>();
    private final IntObjectHashMap<VertexChange> vertices = new IntObjectHashMap<>();
    private final LongObjectHashMap<EdgeChange> edgesByRank = new LongObjectHashMap<>();
    private final Map<Object, VertexChange> addedVertexIds = new HashMap<>();
    private final Map<Object, EdgeKey> addedEdgeIds = new HashMap<>();
    private final IntLongHashMap growth = new IntLongHashMap();
    private final LongHashSet editedLists = new LongHashSet();
    private final Map<Integer, PendingEntries> pendingEntries = new HashMap<>();
    private final Map<Object, Set<Change>> unreported = new HashMap<>();
    /** Built when first read, since a transaction that only loads never needs it. */
    private final IntObjectHashMap<IntObjectHashMap<List<EdgeChange>>> addedByVertex = new IntObjectHashMap<>();

    /** The extents to which it has added a vertex. */
    private final NavigableSet<Integer> addedTo = new TreeSet<>();

    private final Set<Integer> emptied = new HashSet<>();
    private int listedChanges;
    private long firstRank = Long.MAX_VALUE;
    private volatile boolean dropsVertices;

    public WriteBuffer(Catalog catalog) {
        this.catalog = catalog;
        this.keys = catalog.keys();
    }

    public synchronized void put(@Nullable VertexRecord before, @Nullable VertexRecord after) {
        VertexRecord either = Objects.requireNonNull(after != null ? after : before);
        VertexChange known = vertices.get(either.ordinal());
        VertexChange change = known != null ? known : new VertexChange(either, before, changes.size());
        long storedWeight = change.before == null ? 0 : change.before.weight();
        long weight = after == null ? 0 : after.weight();
        charge(change, WriteBudget.ofVertex(storedWeight, weight, either.row(), indexCount(change.label)));

        if (known == null) {
            vertices.put(either.ordinal(), change);
            changes.add(change);
            if (before == null) {
                addedTo.add(change.ordinal >>> Ordinals.EXTENT_BITS);
                emptied.remove(change.ordinal >>> Ordinals.EXTENT_BITS);
            }
            if (before == null && change.suppliedId != null) {
                addedVertexIds.put(Ids.canonical(change.suppliedId), change);
            }
        }
        change.after = after;
        dropsVertices = dropsVertices || after == null;
        changed(change, before, after);
    }

    public synchronized void put(Label label, EdgeKey key, byte @Nullable [] before, byte @Nullable [] after) {
        EdgeChange known = edgesByRank.get(key.rank());
        EdgeChange change = known != null ? known : new EdgeChange(label, key, before, changes.size());
        charge(change, WriteBudget.ofEdge(Objects.requireNonNull(after != null ? after : before), indexCount(label)));
        if (known == null) {
            edgesByRank.put(key.rank(), change);
            changes.add(change);
            if (before != null) {
                editedLists.add(list(key.source(), key.type()));
                editedLists.add(list(key.target(), -key.type()));
            } else {
                firstRank = Math.min(firstRank, key.rank());
                Object id = EdgeRows.suppliedId(label, Objects.requireNonNull(after));
                if (id != null) {
                    addedEdgeIds.put(Ids.canonical(id), key);
                }
            }
        }
        change.after = after;
        changed(change, before, after);
    }

    private void charge(Change change, long cost) {
        budget.charge(cost - change.cost);
        change.cost = cost;
    }

    private int indexCount(Label label) {
        return catalog.indexes().on(label).size();
    }

    private void changed(Change change, @Nullable Object before, @Nullable Object after) {
        growth.addTo(change.label.id(), (after == null ? 0 : 1) - (before == null ? 0 : 1));
        if (!pendingEntries.isEmpty()) {
            pendingEntries.values().forEach(pending -> pending.noteChanged(change));
        }
        if (!unreported.isEmpty()) {
            unreported.values().forEach(changed -> changed.add(change));
        }
    }

    /** In the order in which the elements were first changed. Only for the commit, when no edit can run. */
    public List<Change> changes() {
        return changes;
    }

    synchronized int size() {
        return changes.size();
    }

    synchronized @Nullable VertexChange vertex(int ordinal) {
        return vertices.get(ordinal);
    }

    synchronized @Nullable EdgeChange edge(EdgeKey key) {
        EdgeChange change = edgesByRank.get(key.rank());
        return change != null && change.key.equals(key) ? change : null;
    }

    public boolean dropsVertices() {
        return dropsVertices;
    }

    public boolean isDropped(int ordinal) {
        VertexChange change = dropsVertices ? vertex(ordinal) : null;
        return change != null && change.after == null;
    }

    public boolean dropsEndOf(EdgeKey edge) {
        return isDropped(edge.source()) || isDropped(edge.target());
    }

    /** No vertex that it has added lies between this ordinal, which starts an extent, and the result. */
    synchronized int firstAdded(int ordinal) {
        Integer extent = addedTo.ceiling(ordinal >>> Ordinals.EXTENT_BITS);
        return extent == null ? Integer.MAX_VALUE : Math.max(ordinal, extent << Ordinals.EXTENT_BITS);
    }

    /** Lets later scans pass over an extent if it has dropped all of its vertices, as it does when it drains a queue. */
    synchronized void noteIfEmptied(int extent, @Nullable VertexRecord[] stored) {
        boolean dropped = false;
        for (int slot = 0; slot < stored.length; slot++) {
            VertexChange change = vertices.get(extent << Ordinals.EXTENT_BITS | slot);
            if (change == null ? stored[slot] != null : change.after != null) {
                return;
            }
            dropped |= change != null;
        }
        if (dropped) {
            emptied.add(extent);
        }
    }

    synchronized boolean isEmptied(int extent) {
        return emptied.contains(extent);
    }

    /** The live vertex that was added with this canonical id, or -1. */
    synchronized int addedVertex(Object id) {
        VertexChange change = addedVertexIds.get(id);
        return change == null || change.after == null ? -1 : change.ordinal;
    }

    /** The edge that was last added with this canonical id, even if it was dropped again. */
    synchronized @Nullable EdgeKey addedEdge(Object id) {
        return addedEdgeIds.get(id);
    }

    /** Elements added less elements dropped, not counting the edges of dropped vertices. */
    synchronized long growth(Label label) {
        return growth.get(label.id());
    }

    synchronized long firstRank() {
        return firstRank;
    }

    /** Whether a stored edge of this list was changed or dropped. */
    synchronized boolean edits(int vertex, int signedType) {
        return editedLists.contains(list(vertex, signedType));
    }

    /** A copy of up to so many from a position on, oldest first; it includes edges that were dropped again. */
    synchronized List<EdgeChange> added(int vertex, int signedType, int from, int count) {
        IntObjectHashMap<List<EdgeChange>> byType = addedAt(vertex);
        List<EdgeChange> all = byType == null ? null : byType.get(signedType);
        return all == null
                ? List.of()
                : List.copyOf(all.subList(from, (int) Math.min(all.size(), (long) from + count)));
    }

    synchronized List<EdgeChange> added(List<Label> labels) {
        List<EdgeChange> added = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof EdgeChange edge && edge.before == null && labels.contains(edge.label)) {
                added.add(edge);
            }
        }
        return added;
    }

    synchronized int[] withAddedTypes(int vertex, int[] types) {
        IntObjectHashMap<List<EdgeChange>> byType = addedAt(vertex);
        int[] all = types;
        for (int type : byType == null ? Adjacency.NO_TARGETS : byType.keys().toArray()) {
            all = EdgeTypeTable.with(all, type);
        }
        return all;
    }

    /** The entries that the changed elements now have in one range of an index. */
    synchronized List<byte[]> entries(IndexDefinition index, KeyRange values) {
        return pendingEntries
                .computeIfAbsent(index.id(), id -> new PendingEntries(keys, index, changes))
                .within(values);
    }

    /** The elements of a label that were changed since the same watcher last asked. */
    public synchronized List<Locator> changedSinceAsked(Object watcher, Label label) {
        Set<Change> changed = unreported.put(watcher, new LinkedHashSet<>());
        return (changed == null ? changes : changed)
                .stream()
                        .filter(change -> change.label.equals(label))
                        .map(change -> change instanceof EdgeChange edge
                                ? Locator.of(edge.key)
                                : Locator.of(((VertexChange) change).ordinal))
                        .toList();
    }

    private @Nullable IntObjectHashMap<List<EdgeChange>> addedAt(int vertex) {
        for (; listedChanges < changes.size(); listedChanges++) {
            if (changes.get(listedChanges) instanceof EdgeChange edge && edge.before == null) {
                listAdded(edge.key.source(), edge.key.type(), edge);
                listAdded(edge.key.target(), -edge.key.type(), edge);
            }
        }
        return addedByVertex.get(vertex);
    }

    private void listAdded(int vertex, int signedType, EdgeChange edge) {
        if (!addedByVertex.containsKey(vertex)) {
            addedByVertex.put(vertex, new IntObjectHashMap<>());
        }
        IntObjectHashMap<List<EdgeChange>> byType = addedByVertex.get(vertex);
        if (!byType.containsKey(signedType)) {
            byType.put(signedType, new ArrayList<>(2));
        }
        byType.get(signedType).add(edge);
    }

    private static long list(int vertex, int signedType) {
        return (long) vertex << 32 | Integer.toUnsignedLong(signedType);
    }
}
