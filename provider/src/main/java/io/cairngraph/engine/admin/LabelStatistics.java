package io.cairngraph.engine.admin;

import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.LabelSchema;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.commit.Footprint;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Writes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;

/**
 * What one label holds, as one caller may know it. Counters answer at once; the label is read only where some of what
 * they count is expired or hidden.
 *
 * @param types by key and then by type, how many elements have such a value
 * @param joins for an edge label, how many edges join each pair of vertex labels
 */
public record LabelStatistics(
        long elements, Map<String, Map<ValueType, Long>> types, Map<LabelSchema.Ends, Long> joins) {
    /** Of what is committed. */
    public static LabelStatistics of(Transaction transaction, Label label) {
        Map<Long, Long> stored = new TreeMap<>();
        transaction
                .snapshot()
                .scan(
                        new KeyRange(
                                Keys.counter(Counters.joins(label.id(), 0, 0)),
                                Keys.counter(Counters.joins(label.id() + 1, 0, 0))),
                        entry -> stored.put(Keys.systemId(entry.key()), Counters.decode(entry.value())) == null);
        Catalog catalog = transaction.catalog();
        Access access = transaction.access();
        boolean exact = !transaction.expiry().concerns(label)
                && stored.keySet().stream()
                        .allMatch(join -> access.sees(catalog.label(Counters.joinedFrom(join)))
                                && access.sees(catalog.label(Counters.joinedTo(join))));
        LongUnaryOperator counts = exact ? transaction::stored : count(transaction, label)::get;
        Map<String, Map<ValueType, Long>> types = new LinkedHashMap<>();
        for (Column column : label.columns()) {
            long owners = counts.applyAsLong(Counters.owners(label.id(), column.id()));
            if (owners > 0 && transaction.shows(label, column.keyId())) {
                types.computeIfAbsent(catalog.keyName(column.keyId()), key -> new LinkedHashMap<>())
                        .merge(column.type(), owners, Long::sum);
            }
        }
        Map<LabelSchema.Ends, Long> joins = new LinkedHashMap<>();
        for (long join : stored.keySet()) {
            if (counts.applyAsLong(join) > 0) {
                joins.put(
                        new LabelSchema.Ends(
                                catalog.label(Counters.joinedFrom(join)).name(),
                                catalog.label(Counters.joinedTo(join)).name()),
                        counts.applyAsLong(join));
            }
        }
        return new LabelStatistics(counts.applyAsLong(Counters.elements(label.id())), types, joins);
    }

    private static LongLongHashMap count(Transaction transaction, Label label) {
        LongLongHashMap counts = new LongLongHashMap();
        Footprint footprint = new Footprint(transaction.catalog(), Indexes.NONE, new Footprint.Sink() {
            @Override
            public void write(Writes.Kind kind, byte[] key, byte[] value) {}

            @Override
            public void count(long counter, long delta) {
                counts.addTo(counter, delta);
            }

            @Override
            public void mustBeUnique(IndexDefinition index, byte[] entry) {}
        });
        new LabelScan(transaction.engine(), label).readAll(transaction.snapshot(), element -> {
            if (element instanceof StoredElement.OfVertex vertex && !transaction.hasExpired(element)) {
                footprint.vertex(null, vertex.record());
            } else if (element instanceof StoredElement.OfEdge edge
                    && transaction.edgeRow(edge.key(), edge.row(), transaction.number()) != null) {
                footprint.edge(label, edge.key(), null, edge.row());
            }
        });
        return counts;
    }
}
