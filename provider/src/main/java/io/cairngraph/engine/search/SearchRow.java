package io.cairngraph.engine.search;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.record.MultiValue;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.WriteBuffer;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a search index takes from one element. Rows are read whatever is hidden or has expired.
 *
 * @param values for each of the index's keys, in its order; all empty if the element is gone
 */
public record SearchRow(Locator element, List<List<Object>> values) {
    static SearchRow of(IndexDefinition index, Locator locator, @Nullable StoredElement element) {
        List<List<Object>> values = new ArrayList<>(index.keyIds().size());
        for (int keyId : index.keyIds()) {
            values.add(MultiValue.of(element == null ? null : element.value(keyId)));
        }
        return new SearchRow(locator, values);
    }

    public boolean isEmpty() {
        return values.stream().allMatch(List::isEmpty);
    }

    /** As the transaction has left it. */
    public static SearchRow read(Transaction transaction, IndexDefinition index, Locator locator) {
        Label label = index.label();
        if (label.kind() == ElementKind.VERTEX) {
            VertexRecord record = transaction.unfilteredVertex(locator.vertex());
            // A mark can outlast its vertex, whose ordinal may have passed to another label.
            return of(
                    index,
                    locator,
                    record == null || !record.label().equals(label) ? null : new StoredElement.OfVertex(record));
        }
        EdgeKey edge = locator.edge(label);
        byte[] row = transaction.unfilteredEdgeRow(edge, Bytes.EMPTY, Transaction.UNCOMMITTED);
        return of(index, locator, row == null ? null : new StoredElement.OfEdge(label, edge, row));
    }

    /** Has a remote store fetch, in one batch, what reading these elements takes. */
    public static void prefetch(Transaction transaction, IndexDefinition index, Collection<Locator> elements) {
        if (transaction.snapshot().prefetches()) {
            Keys keys = transaction.engine().catalog().keys();
            Label label = index.label();
            transaction
                    .snapshot()
                    .prefetch(elements.stream()
                            .flatMap(element -> label.kind() == ElementKind.VERTEX
                                    ? Stream.of(
                                            keys.vertexPrefix(Keys.TAG, element.vertex()),
                                            keys.vertexPrefix(Keys.OCCURRENCE, element.vertex()))
                                    : Stream.of(
                                            keys.edgePrefix(element.edge(label).source(), label.id())))
                            .map(KeyRange::withPrefix)
                            .toList());
        }
    }

    /** Those of the transaction's snapshot that are not empty, read past the cache. */
    public static void readAll(Transaction transaction, IndexDefinition index, Consumer<SearchRow> action) {
        new LabelScan(transaction.engine(), index.label()).readAll(transaction.snapshot(), element -> {
            SearchRow row = of(index, Locator.of(element), element);
            if (!row.isEmpty()) {
                action.accept(row);
            }
        });
    }

    /** Gives, at each call, the elements of a label that the transaction has changed since the last. */
    public static Supplier<List<Locator>> watch(Transaction transaction, Label label) {
        Object watcher = new Object();
        return () -> {
            WriteBuffer buffer = transaction.buffer();
            return buffer == null ? List.of() : buffer.changedSinceAsked(watcher, label);
        };
    }

    /** Whether the transaction sees an element that an index nominated, and which it has not itself dropped. */
    public static boolean isShown(Transaction transaction, Label label, Locator locator) {
        if (label.kind() == ElementKind.VERTEX) {
            return !transaction.isFiltered(label) || transaction.vertex(locator.vertex()) != null;
        }
        return !(transaction.isFiltered(label) || transaction.hasWrites())
                || transaction.edgeRow(locator.edge(label)) != null;
    }
}
