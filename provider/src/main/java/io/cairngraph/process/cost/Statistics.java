package io.cairngraph.process.cost;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import java.util.ArrayList;
import java.util.List;

/** What the counters say about a graph, at one snapshot and with no pass over it. */
public final class Statistics {
    private final Transaction transaction;

    public Statistics(Transaction transaction) {
        this.transaction = transaction;
    }

    /** 0 for a label that the transaction may not see. */
    public long size(Label label) {
        return transaction.access().sees(label) ? transaction.stored(Counters.elements(label.id())) : 0;
    }

    /** The labels that the transaction may see, and of whose elements some may satisfy conditions. */
    public List<Label> labels(ElementKind kind, List<Condition> conditions) {
        List<Label> labels = new ArrayList<>(2);
        for (Label label : transaction.catalog().labels(kind)) {
            if (Condition.canAllHold(conditions, transaction.catalog(), label)
                    && transaction.access().sees(label)) {
                labels.add(label);
            }
        }
        return labels;
    }

    /** How many elements those labels have. */
    public long size(ElementKind kind, List<Condition> conditions) {
        long size = 0;
        for (Label label : labels(kind, conditions)) {
            size += size(label);
        }
        return size;
    }

    public long edges(Hop hop) {
        long edges = 0;
        for (int type : hop.types(transaction.catalog())) {
            edges += size(transaction.catalog().label(Math.abs(type)));
        }
        return edges;
    }

    public double meanDegree(Hop hop) {
        return (double) edges(hop) / Math.max(1, size(ElementKind.VERTEX, List.of()));
    }
}
