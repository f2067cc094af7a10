package io.cairngraph.process.expr;

import com.carrotsearch.hppc.procedures.IntObjectProcedure;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.cache.EdgeColumn;
import io.cairngraph.engine.cache.VertexExtent;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.MultiValue;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.ValueReader;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** What can be read from the object in a slot. This graph's elements are read from the cache, and others as TinkerPop would. */
public final class Reads {
    private Reads() {}

    /** A property key, looked up again for as long as no element has had it. */
    public static final class Key {
        private final Catalog catalog;
        private final String name;
        private int id = Reserved.UNKNOWN;

        public Key(Catalog catalog, String name) {
            this.catalog = catalog;
            this.name = name;
        }

        public int id() {
            if (id == Reserved.UNKNOWN) {
                id = catalog.keyId(name);
            }
            return id;
        }
    }

    /** What the vertex or edge in a slot holds under a key: null, one value or a {@link MultiValue}. */
    public static Supplier<@Nullable Object> held(Run run, Slot slot, String name) {
        Key key = new Key(run.catalog, name);
        if (slot.kind == Slot.Kind.VERTEX) {
            ValueReader reader = new ValueReader();
            if (run.prefetches && slot.prefetch == null) {
                slot.prefetch = (vertices, from, to) -> reader.prefetch(run.transaction, vertices, from, to, key.id());
            }
            return () -> reader.read(run.transaction, slot.vertex, key.id());
        }
        return () -> edgeValue(run, slot, key.id());
    }

    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Object edgeValue(Run run, Slot slot, int keyId) {
        byte[] row = slot.presentRow(run.transaction);
        Label label = run.catalog.label(slot.type);
        if (row == null || !run.transaction.shows(label, keyId)) {
            return null;
        }
        EdgeColumn column = row == slot.row && slot.columns != null ? slot.columns.column(label, keyId) : null;
        Object value = column == null ? VertexExtent.NOT_SHARED : column.get(slot.position);
        return value != VertexExtent.NOT_SHARED ? value : EdgeRows.value(label, row, keyId);
    }

    /** As {@code by(key)}, which refuses several values, or else the first of them. */
    static Value only(Run run, Slot slot, String name, boolean first) {
        if (slot.kind != Slot.Kind.VALUE) {
            Supplier<@Nullable Object> read = held(run, slot, name);
            return () -> {
                Object value = read.get();
                if (value instanceof MultiValue several) {
                    if (!first) {
                        throw Vertex.Exceptions.multiplePropertiesExistForProvidedKey(name);
                    }
                    return several.values().get(0);
                }
                return Value.orNone(value);
            };
        }
        Slot vertex = new Slot(Slot.Kind.VERTEX);
        Value ofVertex = only(run, vertex, name, first);
        return () -> {
            if (slot.value instanceof Map<?, ?> map) {
                return map.get(name);
            }
            vertex.vertex = run.ordinalOf(slot.value);
            if (vertex.vertex >= 0) {
                return ofVertex.get();
            }
            if (slot.value instanceof Element element) {
                Property<?> property = element.property(name);
                return property.isPresent() ? property.value() : Value.NONE;
            }
            throw new IllegalStateException(
                    "The by(\"" + name + "\") modulator can only be applied to a traverser that is an Element or a Map"
                            + " - it is being applied to [" + slot.value + "] a "
                            + (slot.value == null ? null : slot.value.getClass().getSimpleName()) + " class instead");
        };
    }

    /** As {@link #held}, for some keys or, with none, for all, and for any element. */
    public static Supplier<@Nullable Object> values(Run run, Slot slot, List<String> names) {
        if (slot.kind == Slot.Kind.VALUE) {
            Slot vertex = new Slot(Slot.Kind.VERTEX);
            Supplier<@Nullable Object> ofVertex = values(run, vertex, names);
            String[] keys = names.toArray(new String[0]);
            return () -> {
                vertex.vertex = run.ordinalOf(slot.value);
                return vertex.vertex >= 0
                        ? ofVertex.get()
                        : new MultiValue(
                                IteratorUtils.list(((Element) Objects.requireNonNull(slot.value)).values(keys)));
            };
        }
        if (names.size() == 1) {
            return held(run, slot, names.get(0));
        }
        Consumer<BiConsumer<String, Object>> each = eachProperty(run, slot, names);
        return () -> {
            List<Object> values = new ArrayList<>();
            each.accept((name, value) -> values.add(value));
            return new MultiValue(values);
        };
    }

    static Value token(Run run, Slot slot, T token) {
        if (slot.kind != Slot.Kind.VALUE && token == T.label) {
            return () -> labelOf(run, slot).name();
        }
        if (slot.kind == Slot.Kind.VERTEX && token == T.id) {
            return () -> run.isGone(slot) ? Value.NONE : run.transaction.idOf(slot.vertex);
        }
        if (slot.kind == Slot.Kind.EDGE && token == T.id) {
            return () -> run.edgeId(slot);
        }
        return () -> {
            Object object = slot.object(run);
            if (object instanceof Element element) {
                return token.apply(element);
            }
            if (object instanceof Property<?> property && (token == T.key || token == T.value)) {
                return token == T.key ? property.key() : property.value();
            }
            throw new IllegalStateException(
                    "A " + (object == null ? null : object.getClass().getName()) + " has no " + token);
        };
    }

    static Label labelOf(Run run, Slot slot) {
        return slot.kind == Slot.Kind.VERTEX ? run.transaction.labelOf(slot.vertex) : run.catalog.label(slot.type);
    }

    static Consumer<BiConsumer<String, Object>> eachProperty(Run run, Slot slot, List<String> names) {
        if (names.isEmpty()) {
            return action -> forEveryKey(run, slot, action);
        }
        Map<String, Supplier<@Nullable Object>> reads = new LinkedHashMap<>();
        names.forEach(name -> reads.put(name, held(run, slot, name)));
        return action ->
                reads.forEach((name, read) -> MultiValue.of(read.get()).forEach(value -> action.accept(name, value)));
    }

    private static void forEveryKey(Run run, Slot slot, BiConsumer<String, Object> action) {
        Transaction transaction = run.transaction;
        Label label = labelOf(run, slot);
        IntObjectProcedure<Object> shown = (keyId, value) -> {
            if (keyId >= Reserved.FIRST_USER_KEY && transaction.shows(label, keyId)) {
                action.accept(run.catalog.keyName(keyId), value);
            }
        };
        if (slot.kind == Slot.Kind.VERTEX) {
            VertexRecord record = transaction.vertex(slot.vertex);
            if (record != null) {
                label.rows().forEachValue(record.row(), shown);
                record.occurrences().forEach(each -> shown.apply(each.keyId(), Values.copy(each.value())));
            }
        } else {
            byte[] row = slot.presentRow(transaction);
            if (row != null) {
                EdgeRows.decode(label, row).forEach(shown::apply);
            }
        }
    }
}
