package io.cairngraph.engine;

import com.carrotsearch.hppc.IntHashSet;
import io.cairngraph.ConflictException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.WriteBuffer.EdgeChange;
import io.cairngraph.engine.WriteBuffer.VertexChange;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Commit.Mode;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a write buffer into a commit, under the indexes as they are now, and a refused commit into an error. */
final class CommitBuilder implements Footprint.Sink {
    /** Past this many keys of one dropped vertex, one range deletion costs less than the cache that it empties. */
    private static final int MANY_EDGES = 200_000;

    private final Transaction transaction;
    private final WriteBuffer buffer;
    private final Catalog catalog;
    private final Keys keys;
    private final Commit commit = new Commit();
    private final Footprint footprint;
    private final UniqueValues uniqueValues;
    private final IntHashSet ends = new IntHashSet();
    private final long writeTime = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    private byte @Nullable [] coveredPrefix;
    private boolean generatesIds;

    private CommitBuilder(Transaction transaction, WriteBuffer buffer, Snapshot newest) {
        this.transaction = transaction;
        this.buffer = buffer;
        this.catalog = transaction.catalog();
        this.keys = catalog.keys();
        this.footprint = new Footprint(catalog, catalog.indexes(), this);
        this.uniqueValues = new UniqueValues(transaction, newest);
        commit.guard(Catalog.RULES_GUARD, Mode.CHECK, newest.number());
    }

    static void commit(Transaction transaction, WriteBuffer buffer) {
        while (true) {
            try (Snapshot newest = transaction.engine.snapshot()) {
                CommitBuilder builder = new CommitBuilder(transaction, buffer, newest);
                try {
                    transaction.engine.commit(builder.build());
                    return;
                } catch (GuardViolation violation) {
                    if (violation.guard() != Catalog.RULES_GUARD) {
                        throw builder.conflict(violation);
                    }
                }
            }
        }
    }

    private Commit build() {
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
        if (buffer.suppliesLookalikes || generatesIds) {
            guard(Guards.GENERATED_IDS, buffer.suppliesLookalikes ? Mode.EXCLUSIVE : Mode.SHARED);
        }
        uniqueValues.check(commit);
        return commit;
    }

    private void add(VertexChange change) {
        VertexRecord after = change.after;
        if (change.before == null && after == null) {
            return;
        }
        if (after != null) {
            RowLayout.setWriteTime(after.row(), writeTime);
        }
        footprint.vertex(change.before, after);
        if (change.before == null) {
            guardId(Keys.VERTEX_ID, change.suppliedId);
            return;
        }
        guard(Guards.vertex(change.ordinal), Mode.EXCLUSIVE);
        if (after == null) {
            guard(Guards.existence(change.ordinal), Mode.EXCLUSIVE);
            dropEdges(change.ordinal);
        }
    }

    private void add(EdgeChange change) {
        EdgeKey edge = change.key;
        byte[] after = change.after;
        // A stored edge of a dropped vertex goes with that vertex.
        if ((change.before == null && after == null)
                || buffer.isDropped(edge.source())
                || buffer.isDropped(edge.target())) {
            return;
        }
        if (after != null) {
            RowLayout.setWriteTime(after, writeTime);
        }
        footprint.edge(change.label, edge, change.before, after);
        if (change.before == null) {
            guardId(Keys.EDGE_ID, EdgeRows.suppliedId(change.label, Objects.requireNonNull(after)));
        } else {
            guard(Guards.edge(edge), Mode.EXCLUSIVE);
        }
        guardEnd(edge.source());
        guardEnd(edge.target());
    }

    /** The snapshot has all of the vertex's edges: had another commit touched one, the existence guard would fail. */
    private void dropEdges(int vertex) {
        byte[] prefix = keys.vertexPrefix(Keys.EDGE, vertex);
        int[] seen = {0};
        transaction.snapshot.scan(KeyRange.withPrefix(prefix), entry -> {
            if (++seen[0] == MANY_EDGES) {
                commit.deleteRange(KeyRange.withPrefix(prefix));
                coveredPrefix = prefix;
            }
            EdgeKey edge = Keys.edgeOf(entry.key());
            if (Keys.labelId(entry.key()) > 0 || !buffer.isDropped(edge.source())) {
                footprint.edge(catalog.label(edge.type()), edge, entry.value(), null);
                // Two commits that each drop one end would otherwise both count the edge out.
                if (seen[0] < MANY_EDGES) {
                    guardEnd(Keys.otherVertex(entry.key()));
                }
            }
            return true;
        });
        coveredPrefix = null;
        guard(Guards.VERTEX_DROPS, seen[0] < MANY_EDGES ? Mode.SHARED : Mode.EXCLUSIVE);
        List<byte[]> markers = catalog.labels(ElementKind.EDGE).stream()
                .map(label -> keys.edgeSource(label.id(), vertex))
                .toList();
        List<byte @Nullable []> found = transaction.snapshot.getAll(markers);
        for (int i = 0; i < markers.size(); i++) {
            if (found.get(i) != null) {
                commit.writes().delete(markers.get(i));
            }
        }
    }

    private void guardEnd(int vertex) {
        if (ends.add(vertex)) {
            guard(Guards.existence(vertex), Mode.SHARED);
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
        commit.guard(name, mode, transaction.number);
    }

    @Override
    public void write(Writes.Kind kind, byte[] key, byte[] value) {
        byte[] covered = coveredPrefix;
        if (covered == null
                || !Arrays.equals(key, 0, Math.min(key.length, covered.length), covered, 0, covered.length)) {
            commit.writes().add(kind, key, value);
        }
    }

    @Override
    public void count(long counter, long delta) {
        commit.count(counter, delta);
    }

    @Override
    public void mustBeUnique(IndexDefinition index, byte[] entry) {
        uniqueValues.add(index, entry);
    }

    private ConflictException conflict(GuardViolation violation) {
        if (violation.tooOld()) {
            return new ConflictException("The transaction was rolled back: since it began, a bulk load or a great many"
                    + " other writes took place, and it can no longer be checked against them. Run it again.");
        }
        return ConflictException.over(describe(violation.guard()));
    }

    /** Only a failed commit pays for working out what a guard stood for. */
    private String describe(long guard) {
        Supplier<String> claim = buffer.claims.get(guard);
        if (claim != null) {
            return claim.get();
        }
        for (WriteBuffer.Change change : buffer.changes()) {
            if (change instanceof VertexChange vertex && concerns(guard, vertex)) {
                return "vertex " + transaction.idOf(vertex.ordinal);
            }
            if (change instanceof EdgeChange edge && concerns(guard, edge)) {
                return "edge " + idOf(edge);
            }
        }
        if (ends.contains((int) guard) && guard == Guards.existence((int) guard)) {
            return "vertex " + transaction.idOf((int) guard);
        }
        return uniqueValues
                .describe(guard)
                .orElse(
                        guard == Guards.VERTEX_DROPS
                                ? "the edges of a supernode"
                                : "an id of the kind that this graph generates");
    }

    private boolean concerns(long guard, VertexChange vertex) {
        return guard == Guards.vertex(vertex.ordinal)
                || guard == Guards.existence(vertex.ordinal)
                || (vertex.suppliedId != null
                        && guard == Guards.named(keys.suppliedId(Keys.VERTEX_ID, vertex.suppliedId)));
    }

    private boolean concerns(long guard, EdgeChange edge) {
        return guard == Guards.edge(edge.key) || guard == Guards.named(keys.suppliedId(Keys.EDGE_ID, idOf(edge)));
    }

    private Object idOf(EdgeChange edge) {
        byte[] row = edge.before != null ? edge.before : edge.after;
        return row == null ? catalog.ids().ofEdge(edge.key) : EdgeRows.id(catalog.ids(), edge.label, edge.key, row);
    }
}
