package io.cairngraph.process.algorithm;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.strategy.InterruptibleRegex;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** Reads the selected edges of one vertex after another from the cached blocks, with their weights. For one thread. */
final class EdgeReader {
    /** With more labels, most vertices lack most of them, and the cursor finds out best which blocks to read whole. */
    private static final int MOST_TYPES_TO_PRELOAD = 3;

    interface Sink {
        void edge(int other, double weight);
    }

    private record Condition(int keyId, Predicate<Object> test) {}

    private final BaseGraph view;
    private final Transaction transaction;
    private final Hop hop;
    private final EdgeCursor cursor;
    private final boolean withRows;
    private final @Nullable String weight;
    private final int weightId;
    private final List<Condition> conditions = new ArrayList<>();
    private final @Nullable Predicate<Element> otherFilters;

    /** Where the edge is that the sink is hearing of. */
    private int position;

    EdgeReader(BaseGraph view, Selection selection, Direction direction) {
        this(view, selection, direction, false);
    }

    /** @param identified whether the sink may ask for the {@link #key} and the rest of the edge that it hears of */
    EdgeReader(BaseGraph view, Selection selection, Direction direction, boolean identified) {
        this.view = view;
        this.transaction = Internals.of(view).current();
        this.hop = new Hop(direction, selection.edgeLabels().stream().sorted().toArray(String[]::new));
        this.weight = selection.weight();
        this.weightId = transaction.catalog().keyId(weight);
        this.withRows = identified || weight != null || !selection.edgeFilters().isEmpty();
        this.cursor = new EdgeCursor(() -> transaction, withRows);
        List<Traversal.Admin<?, ?>> others = new ArrayList<>();
        for (Traversal.Admin<?, ?> filter : selection.edgeFilters()) {
            List<HasContainer> simple = Internals.of(view).optimizes() ? Filters.conditionsOnValues(filter) : null;
            if (simple == null) {
                others.add(filter);
            } else {
                simple.forEach(this::addCondition);
            }
        }
        this.otherFilters = others.isEmpty() ? null : Filters.all(view, others);
    }

    @SuppressWarnings("unchecked") // Gremlin's predicates take any value.
    private void addCondition(HasContainer has) {
        conditions.add(new Condition(
                transaction.catalog().keyId(has.getKey()), InterruptibleRegex.in((P<Object>) has.getPredicate())));
    }

    /** Comes before reading most of an extent's vertices. */
    void preload(int extent) {
        int[] types = hop.types(transaction.catalog());
        for (int i = 0; types.length <= MOST_TYPES_TO_PRELOAD && i < types.length; i++) {
            transaction.preload(extent, types[i], withRows);
        }
    }

    /** @param numbers turns the ordinal of an edge's other end into what the sink gets, or -1 to leave the edge out */
    void read(int vertex, IntUnaryOperator numbers, Sink sink) {
        cursor.open(vertex, hop);
        do {
            for (int at = cursor.from; at < cursor.to; at++) {
                int other = numbers.applyAsInt(cursor.targets[at]);
                if (other >= 0 && withRows) {
                    readRow(at, other, sink);
                } else if (other >= 0) {
                    sink.edge(other, 1);
                }
            }
        } while (cursor.advance());
    }

    private void readRow(int at, int other, Sink sink) {
        Label label = transaction.catalog().label(cursor.keyAt(at).type());
        for (Condition condition : conditions) {
            Object value = transaction.edgeValue(label, cursor.rows[at], condition.keyId());
            if (value == null || !condition.test().test(value)) {
                return;
            }
        }
        if (otherFilters == null || otherFilters.test(edge(at))) {
            position = at;
            sink.edge(other, weight == null ? 1 : weight(at, label, weight));
        }
    }

    private double weight(int at, Label label, String key) {
        Object value = transaction.edgeValue(label, cursor.rows[at], weightId);
        if (value instanceof Number number && number.doubleValue() >= 0 && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw new WeightException(edge(at), key, value, "a finite number that is not negative");
    }

    EdgeKey key() {
        return cursor.keyAt(position);
    }

    byte[] row() {
        return cursor.rows[position];
    }

    @Nullable
    Object value(String name) {
        Catalog catalog = transaction.catalog();
        return transaction.edgeValue(catalog.label(key().type()), row(), catalog.keyId(name));
    }

    Edge edge() {
        return edge(position);
    }

    private Edge edge(int at) {
        return Internals.of(view).edge(transaction, cursor.keyAt(at), cursor.rows[at], cursor.readAt);
    }
}
