package io.cairngraph.engine.commit;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.GraphChange.Operation;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.feed.FeedWriter;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.Occurrences;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Guards;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.WriteBudget;
import io.cairngraph.engine.tx.WriteBuffer;
import io.cairngraph.engine.tx.WriteBuffer.EdgeChange;
import io.cairngraph.engine.tx.WriteBuffer.VertexChange;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Commit.Mode;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Writes;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Turns a write buffer into a commit, under the indexes and rules as they are now. */
public final class CommitBuilder implements Footprint.Sink {
    /**
     * A vertex with more edges than this is condemned when it is dropped: the commit leaves an empty row that nobody
     * sees, and the sweeper removes the edges in batches. So a drop takes bounded time and memory.
     */
    static final int MANY_EDGES = (int) Math.min(100_000, WriteBudget.LIMIT / 4096);

    private static final int MANY_CHANGES = 2000;
    private static final int MOST_ATTEMPTS = 16;

    private final Transaction transaction;
    private final Transaction newest;
    private final WriteBuffer buffer;
    private final WriteBudget budget;
    private final Catalog catalog;
    private final Keys keys;
    private final Commit commit = new Commit();
    private final Footprint footprint;
    private final UniqueValues uniqueValues;
    private final FeedWriter feed;
    private final ExpiredHolders expiredHolders = new ExpiredHolders();
    private final IntHashSet ends = new IntHashSet();
    private final LongHashSet edgesOfDropped = new LongHashSet();
    private final long writeTime;
    private boolean generatesIds;

    private CommitBuilder(Transaction transaction, WriteBuffer buffer, Transaction newest, WriteBudget budget) {
        this.transaction = transaction;
        this.newest = newest;
        this.buffer = buffer;
        this.budget = budget;
        this.catalog = transaction.catalog();
        this.keys = catalog.keys();
        this.writeTime = transaction.engine().writeTime();
        this.footprint = new Footprint(catalog, catalog.indexes(), this);
        this.uniqueValues = new UniqueValues(transaction, newest, expiredHolders);
        this.feed = new FeedWriter(transaction, budget);
        commit.guard(Catalog.RULES_GUARD, Mode.CHECK, newest.number());
    }

    /**
     * A change of the indexes or rules makes a commit start again. So a large one, and one that has lost once, make this
     * process's changes wait instead. Only other processes can then overtake it.
     */
    public static void commit(Transaction transaction, WriteBuffer buffer) {
        if (buffer.changes().size() < MANY_CHANGES && tryCommit(transaction, buffer, true)) {
            return;
        }
        Lock steadyRules = transaction.catalog().steadyRules();
        steadyRules.lock();
        try {
            for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
                if (tryCommit(transaction, buffer, false)) {
                    return;
                }
            }
        } finally {
            steadyRules.unlock();
        }
        throw ConflictException.over("the indexes and schemas, which other servers kept changing");
    }

    /**
     * False if the indexes or rules changed meanwhile.
     *
     * @param hasty whether to build on a state that may lack other processes' last commits. If it did, a refusal does not
     *     count, and the result is false too
     */
    private static boolean tryCommit(Transaction transaction, WriteBuffer buffer, boolean hasty) {
        EngineCore engine = transaction.engine();
        while (true) {
            try (Transaction newest = hasty ? engine.beginRecent() : engine.beginUnfiltered();
                    WriteBudget budget = buffer.budget.forCommit()) {
                CommitBuilder builder = new CommitBuilder(transaction, buffer, newest, budget);
                try {
                    if (builder.build()) {
                        engine.commit(builder.commit);
                        return true;
                    }
                    builder.expiredHolders.remove(engine);
                } catch (ConflictException | ConstraintException refusal) {
                    if (hasty && isBehind(newest)) {
                        return false;
                    }
                    throw refusal;
                } catch (GuardViolation violation) {
                    if (violation.guard() == Catalog.RULES_GUARD || (hasty && isBehind(newest))) {
                        return false;
                    }
                    if (!Guards.isTidying(violation.guard())) {
                        throw new Conflicts(transaction, buffer, builder.uniqueValues).explain(violation);
                    }
                }
            }
        }
    }

    private static boolean isBehind(Transaction newest) {
        return newest.engine().store().lastForeignCommit() > newest.number();
    }

    /** False if expired elements must be removed first, because they hold ids or unique values that it needs. */
    private boolean build() {
        if (catalog.rules().clearedAt() > transaction.number()) {
            throw ConflictException.over("the whole graph, which it cleared");
        }
        for (StoredElement holder : buffer.expiredHolders) {
            expiredHolders.addIfStored(newest, holder);
        }
        if (!expiredHolders.isEmpty()) {
            return false;
        }
        // Drops first: where an id passes from a dropped element to a new one, the later write must be the new one's.
        for (boolean drops : new boolean[] {true, false}) {
            for (WriteBuffer.Change change : buffer.changes()) {
                if (change instanceof VertexChange vertex && (vertex.after == null) == drops) {
                    add(vertex);
                } else if (change instanceof EdgeChange edge && (edge.after == null) == drops) {
                    add(edge);
                }
            }
        }
        buffer.variables.forEach((name, value) -> {
            if (value == null) {
                commit.writes().delete(Keys.variable(name));
            } else {
                commit.writes().put(Keys.variable(name), Values.encode(value));
            }
        });
        buffer.claims.keySet().forEach(name -> guard(name, Mode.EXCLUSIVE));
        if (buffer.suppliesAmbiguousIds || generatesIds) {
            guard(Guards.GENERATED_IDS, buffer.suppliesAmbiguousIds ? Mode.EXCLUSIVE : Mode.SHARED);
        }
        uniqueValues.check(commit).forEach(this::dropHolder);
        feed.addTo(commit, writeTime);
        return expiredHolders.isEmpty();
    }

    private void add(VertexChange change) {
        VertexRecord before = change.before;
        VertexRecord after = change.after;
        if (after != null) {
            RowLayout.setWriteTime(after.row(), writeTime);
            checkLabel(change.label, before == null);
            if (!catalog.rules().isEmpty()) {
                checkAlive(before == null ? null : new StoredElement.OfVertex(before));
                RuleCheck.check(transaction, before, after);
            }
            footprint.vertex(before, after);
            feed.vertex(before == null ? Operation.ADD : Operation.UPDATE, before, after, false);
            if (before == null) {
                guardId(Keys.VERTEX_ID, change.suppliedId);
            } else {
                guard(Guards.vertex(change.ordinal), Mode.EXCLUSIVE);
            }
        } else if (before != null) {
            drop(before);
        }
    }

    private void add(EdgeChange change) {
        EdgeKey edge = change.key;
        byte[] before = change.before;
        byte[] after = change.after;
        // A stored edge of a dropped vertex goes with that vertex.
        if (buffer.dropsEndOf(edge) || (before == null && after == null)) {
            return;
        }
        if (after == null) {
            drop(new StoredElement.OfEdge(change.label, edge, Objects.requireNonNull(before)));
        } else {
            RowLayout.setWriteTime(after, writeTime);
            checkLabel(change.label, before == null);
            if (!catalog.rules().isEmpty()) {
                checkAlive(before == null ? null : new StoredElement.OfEdge(change.label, edge, before));
                RuleCheck.check(transaction, change.label, edge, after);
            }
            if (before == null) {
                Object id = EdgeRows.suppliedId(change.label, after);
                guardId(Keys.EDGE_ID, id);
                releaseId(id);
            }
            footprint.edge(change.label, edge, before, after);
            feed.edge(before == null ? Operation.ADD : Operation.UPDATE, change.label, edge, before, after);
        }
        if (before != null) {
            guard(Guards.edge(edge), Mode.EXCLUSIVE);
        }
        guardEnd(edge.source());
        guardEnd(edge.target());
    }

    private void checkLabel(Label label, boolean adds) {
        if (adds) {
            label.checkOpen();
        }
        if (label.reshapedAt() > transaction.number()) {
            throw ConflictException.over("the label " + label + ", from which it dropped a key");
        }
    }

    /** Others may have seen it gone, and a change must not bring it back. */
    private void checkAlive(@Nullable StoredElement before) {
        if (before != null && newest.expiry().isOver(before, newest.now())) {
            throw new ConflictException(
                    "The transaction was rolled back: the " + before.label().kind() + " " + before.id(catalog.ids())
                            + " expired while it was being changed. Run it again.");
        }
    }

    /** The newest state has no edge that the transaction lacks, or else the existence guard fails. */
    private void drop(VertexRecord vertex) {
        int ordinal = vertex.ordinal();
        List<StoredElement.OfEdge> edges = buffer.condemns ? null : LabelScan.edgesOf(newest, ordinal, MANY_EDGES);
        Object id = Ids.canonical(vertex.suppliedId());
        if (id != null) {
            transaction.engine().memory().forgetOrdinal(catalog.ids(), id);
        }
        boolean wasCondemned = transaction.expiry().isCondemned(ordinal);
        guard(Guards.vertex(ordinal), Mode.EXCLUSIVE);
        if (edges == null) {
            footprint.vertex(vertex, null);
            byte[] empty = vertex.label().rows().encode(new Object[0]);
            footprint.vertex(null, new VertexRecord(ordinal, vertex.label(), empty, Occurrences.NONE));
            commit.writes().put(Keys.system(Keys.CONDEMNED, ordinal), Bytes.EMPTY);
            // Edges that were added meanwhile are swept with the rest, so only those still to come must fail.
            commit.guard(Guards.existence(ordinal), Mode.EXCLUSIVE, Long.MAX_VALUE);
        } else {
            guard(Guards.existence(ordinal), Mode.EXCLUSIVE);
            commit.guard(Guards.tidying(ordinal), Mode.EXCLUSIVE, newest.number());
            edges.forEach(this::dropWithEnd);
            footprint.vertex(vertex, null);
            dropMarkers(ordinal, edges);
            if (wasCondemned) {
                commit.writes().delete(Keys.system(Keys.CONDEMNED, ordinal));
            }
        }
        if (!wasCondemned) {
            feed.vertex(removal(new StoredElement.OfVertex(vertex)), vertex, null, edges == null);
        }
    }

    /** Drops a stored edge of a vertex that this commit drops, unless it has done so already. */
    private void dropWithEnd(StoredElement.OfEdge edge) {
        if (edgesOfDropped.add(edge.key().rank())) {
            budget.charge(WriteBudget.ofEdge(
                    edge.row(), catalog.indexes().on(edge.label()).size()));
            drop(edge);
            // Two commits that each drop one end would otherwise both count the edge out.
            guardEnd(edge.key().source());
            guardEnd(edge.key().target());
        }
    }

    /** For an edge of a vertex that this commit condemns, which must go now because a new edge takes its place. */
    private void dropHolder(StoredElement.OfEdge edge) {
        dropWithEnd(edge);
        guard(Guards.edge(edge.key()), Mode.EXCLUSIVE);
    }

    private void drop(StoredElement.OfEdge edge) {
        footprint.edge(edge.label(), edge.key(), edge.row(), null);
        if (!transaction.expiry().isCondemned(edge.key().source())
                && !transaction.expiry().isCondemned(edge.key().target())) {
            feed.edge(removal(edge), edge.label(), edge.key(), edge.row(), null);
        }
    }

    private Operation removal(StoredElement element) {
        return feed.isOn() && transaction.hasExpired(element) ? Operation.EXPIRE : Operation.DROP;
    }

    private void releaseId(@Nullable Object id) {
        byte[] locator =
                id == null || !buffer.dropsVertices() ? null : newest.snapshot().get(keys.suppliedId(Keys.EDGE_ID, id));
        EdgeKey key = locator == null ? null : Keys.edgeOfIdValue(locator);
        StoredElement.OfEdge holder = key == null ? null : newest.storedEdge(key);
        if (holder != null && buffer.dropsEndOf(holder.key())) {
            dropHolder(holder);
        }
    }

    /** Those of labels whose edges it lost earlier stay until its extent is freed: finding them would take a read each. */
    private void dropMarkers(int vertex, List<StoredElement.OfEdge> edges) {
        int lastType = 0;
        for (StoredElement.OfEdge edge : edges) {
            if (edge.key().source() == vertex && edge.key().type() != lastType) {
                lastType = edge.key().type();
                commit.writes().delete(keys.edgeSource(lastType, vertex));
            }
        }
    }

    private void guardEnd(int vertex) {
        if (!buffer.isDropped(vertex) && ends.add(vertex)) {
            guard(Guards.existence(vertex), buffer.tidies ? Mode.CHECK : Mode.SHARED);
            if (buffer.tidies) {
                commit.guard(Guards.tidying(vertex), Mode.SHARED, newest.number());
            }
        }
    }

    private void guardId(int keyType, @Nullable Object suppliedId) {
        if (suppliedId == null) {
            generatesIds = true;
        } else {
            guard(Guards.named(keys.suppliedId(keyType, suppliedId)), Mode.EXCLUSIVE);
        }
    }

    private void guard(long name, Mode mode) {
        commit.guard(name, mode, transaction.number());
    }

    @Override
    public void write(Writes.Kind kind, byte[] key, byte[] value) {
        commit.writes().add(kind, key, value);
    }

    @Override
    public void count(long counter, long delta) {
        commit.count(counter, delta);
    }

    @Override
    public void mustBeUnique(IndexDefinition index, byte[] entry) {
        uniqueValues.add(index, entry);
    }
}
