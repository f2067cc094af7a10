package io.cairngraph.engine.feed;

import io.cairngraph.GraphChange.Operation;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.FeedRecord;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.WriteBudget;
import io.cairngraph.store.Commit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects one commit's entries for the change feed, if that is on. */
public final class FeedWriter {
    /** An entry is held by itself, in its record, and twice on its way into the store. */
    private static final long COPIES = 4;

    private final Transaction transaction;
    private final WriteBudget budget;
    private final boolean on;
    private final List<byte[]> entries = new ArrayList<>(0);

    public FeedWriter(Transaction transaction, WriteBudget budget) {
        this.transaction = transaction;
        this.budget = budget;
        this.on = transaction.catalog().rules().space().feedMicros() > 0;
    }

    public boolean isOn() {
        return on;
    }

    public void vertex(
            Operation operation, @Nullable VertexRecord before, @Nullable VertexRecord after, boolean cascades) {
        if (on) {
            VertexRecord either = Objects.requireNonNull(after != null ? after : before);
            add(new FeedRecord.Entry(
                    operation,
                    either.label().id(),
                    either.id(transaction.catalog().ids()),
                    List.of(),
                    before == null ? null : before.properties(),
                    after == null ? null : after.properties(),
                    cascades));
        }
    }

    public void edge(
            Operation operation, Label label, EdgeKey edge, byte @Nullable [] before, byte @Nullable [] after) {
        if (on) {
            add(new FeedRecord.Entry(
                    operation,
                    label.id(),
                    EdgeRows.id(
                            transaction.catalog().ids(),
                            label,
                            edge,
                            Objects.requireNonNull(after != null ? after : before)),
                    List.of(end(edge.source()), end(edge.target())),
                    before == null ? null : EdgeRows.properties(label, before),
                    after == null ? null : EdgeRows.properties(label, after),
                    false));
        }
    }

    private FeedRecord.End end(int vertex) {
        return new FeedRecord.End(transaction.labelOf(vertex).id(), transaction.idOf(vertex));
    }

    private void add(FeedRecord.Entry entry) {
        byte[] encoded = entry.encode();
        budget.charge(COPIES * encoded.length);
        entries.add(encoded);
    }

    public void addTo(Commit commit, long time) {
        if (on) {
            FeedRecord.encode(time, entries).forEach(commit::record);
        }
    }
}
