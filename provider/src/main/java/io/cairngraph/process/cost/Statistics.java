package io.cairngraph.process.cost;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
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

    /** How many elements the labels have of which some may satisfy conditions. */
    public long fewest(ElementKind kind, List<Condition> conditions) {
        long size = 0;
        for (Label label : transaction.catalog().labels(kind)) {
            size += Condition.canAllHold(conditions, transaction.catalog(), label) ? size(label) : 0;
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
        return (double) edges(hop) / Math.max(1, fewest(ElementKind.VERTEX, List.of()));
    }
}
