package io.cairngraph.engine.bulk;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.bulk.BulkLoad.Outcome;
import io.cairngraph.engine.record.EdgeRows;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The edges of one load. */
final class EdgeLoad {
    private static final int RANKS_AT_ONCE = 4096;

    private final LoadContext context;
    private final Catalog catalog;
    private final EdgeWriter writer;
    private final boolean hadEdges;
    /** The ids that may not repeat. The others are in {@link #versions}. */
    private final KeyTable finalIds;

    private final Versions versions;
    private final Map<Integer, Object> given = new LinkedHashMap<>();
    private long nextRank;
    private long ranksEnd;
    private long lowestGenerated = Long.MAX_VALUE;

    EdgeLoad(LoadContext context, ElementWrites writes) {
        this.writer = new EdgeWriter(context, writes);
        this.context = context;
        this.catalog = context.catalog;
        this.hadEdges = context.hadAny(ElementKind.EDGE);
        this.finalIds = new KeyTable(context.scratch);
        this.versions = new Versions(context.scratch);
    }

    boolean hadEdges() {
        return hadEdges;
    }

    Outcome add(
            @Nullable Object supplied,
            @Nullable String labelName,
            int source,
            int target,
            List<Value> values,
            boolean mergeRepeats) {
        given.clear();
        if (supplied == null) {
            Label label = writer.label(labelName);
            writer.writeNew(label, generatedKey(label, source, target), null, values);
            return Outcome.ADDED;
        }
        Object id = LoadContext.canonical(supplied);
        Versions.Version version = versions.get(id);
        if (version == null ? finalIds.getId(id) != NumberTable.ABSENT : !mergeRepeats) {
            throw LoadContext.repeated(ElementKind.EDGE, id);
        }
        if (version != null) {
            EdgeKey edge = same(Keys.edgeOfIdValue(version.parts().get(0)), id, labelName, source, target);
            byte[] before = version.parts().get(1);
            Map<Integer, Object> earlier = EdgeRows.decode(catalog.label(edge.type()), before);
            for (int keyId : version.given()) {
                given.put(keyId, earlier.get(keyId));
            }
            writer.writes().expectRewrites();
            write(id, edge, before, values, version.rows() + 1);
            return Outcome.MERGED;
        }
        EdgeKey stored = hadEdges ? context.existing.findEdgeExactly(id) : null;
        if (stored == null) {
            checkAmbiguous(id);
            Label label = writer.label(labelName);
            EdgeKey edge = new EdgeKey(source, label.id(), rank(), target);
            byte[] row = writer.writeNew(label, edge, supplied, values);
            remember(id, edge, row, () -> keyIds(values), mergeRepeats ? 1 : 0);
            return Outcome.ADDED;
        }
        if (!context.updates(ElementKind.EDGE, id)) {
            return Outcome.SKIPPED;
        }
        context.claimRow(
                catalog.label(stored.type()), catalog.keys().outCopy(same(stored, id, labelName, source, target)));
        write(id, stored, Objects.requireNonNull(context.existing.edgeRow(stored)), values, mergeRepeats ? 1 : 0);
        return Outcome.UPDATED;
    }

    private EdgeKey same(EdgeKey edge, Object id, @Nullable String label, int source, int target) {
        if (edge.source() != source
                || edge.target() != target
                || (label != null && !catalog.label(edge.type()).name().equals(label))) {
            throw new RejectedException(
                    RejectedException.ID,
                    "the id " + LoadContext.quote(id) + " is that of an edge with other ends or another label");
        }
        return edge;
    }

    /** @param rows how many rows the edge will have been made from; 0 if no more may follow */
    private void write(Object id, EdgeKey edge, byte @Nullable [] before, List<Value> values, int rows) {
        byte[] after = writer.write(catalog.label(edge.type()), edge, before, given, values);
        remember(id, edge, after, () -> ArrayUtils.toPrimitive(given.keySet().toArray(new Integer[0])), rows);
    }

    private int[] keyIds(List<Value> values) {
        int[] keyIds = new int[values.size()];
        Arrays.setAll(keyIds, i -> context.keyId(values.get(i).key()));
        return keyIds;
    }

    private void remember(Object id, EdgeKey edge, byte[] row, Supplier<int[]> givenKeys, int rows) {
        if (rows == 0) {
            finalIds.putId(id, 0);
        } else {
            versions.put(id, new Versions.Version(rows, givenKeys.get(), List.of(Keys.edgeIdValue(edge), row)));
        }
    }

    private void checkAmbiguous(Object id) {
        EdgeKey ambiguous = catalog.ids().edgeOf(id);
        if (ambiguous != null) {
            if (ambiguous.rank() >= lowestGenerated) {
                throw LoadContext.generatedAlready(id);
            }
            context.hasAmbiguousIds = true;
            byte[] key = catalog.keys().outCopy(ambiguous);
            context.claims.untaken(key, key);
        }
    }

    private EdgeKey generatedKey(Label label, int source, int target) {
        EdgeKey edge;
        do {
            edge = new EdgeKey(source, label.id(), rank(), target);
        } while (context.hasAmbiguousIds && isTaken(catalog.ids().ofEdge(edge)));
        context.generatesIds = true;
        lowestGenerated = Math.min(lowestGenerated, edge.rank());
        return edge;
    }

    private boolean isTaken(String id) {
        return finalIds.getId(id) != NumberTable.ABSENT
                || versions.get(id) != null
                || context.existing.findEdgeExactly(id) != null;
    }

    /** The first of the ranks for a batch. They follow every rank given so far, and precede all later ones. */
    long reserveRanks(int count) {
        long first = catalog.sequence().reserve(count);
        nextRank = ranksEnd;
        context.generatesIds = true;
        lowestGenerated = Math.min(lowestGenerated, first);
        return first;
    }

    void useRankNext(long rank) {
        nextRank = rank;
        ranksEnd = rank + 1;
    }

    private long rank() {
        if (nextRank == ranksEnd) {
            nextRank = catalog.sequence().reserve(RANKS_AT_ONCE);
            ranksEnd = nextRank + RANKS_AT_ONCE;
        }
        return nextRank++;
    }
}
