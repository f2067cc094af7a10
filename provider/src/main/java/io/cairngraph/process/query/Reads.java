package io.cairngraph.process.query;

import com.carrotsearch.hppc.procedures.IntObjectProcedure;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.MultiValue;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.ValueReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** What can be read from the element in a slot. */
final class Reads {
    private Reads() {}

    /** A property key, looked up again for as long as no element has had it. */
    private static final class Key {
        private final Catalog catalog;
        private final @Nullable String name;
        private int id = Reserved.UNKNOWN;

        Key(Catalog catalog, @Nullable String name) {
            this.catalog = catalog;
            this.name = name;
        }

        int id() {
            if (id == Reserved.UNKNOWN) {
                id = catalog.keyId(name);
            }
            return id;
        }
    }

    /** Gives null, one value or {@link MultiValue}. */
    static Value property(Run run, Slot slot, @Nullable String name) {
        Key key = new Key(run.catalog, name);
        if (slot.kind == Slot.Kind.VERTEX) {
            ValueReader reader = new ValueReader();
            return () -> reader.read(run.transaction, slot.vertex, key.id());
        }
        return () -> {
            byte[] row = slot.presentRow(run.transaction);
            return row == null ? null : run.transaction.edgeValue(run.catalog.label(slot.type), row, key.id());
        };
    }

    /** As {@code by(key)}, which refuses several values. */
    static Value onlyProperty(Run run, Slot slot, String name) {
        Value read = property(run, slot, name);
        return slot.kind == Slot.Kind.EDGE
                ? read
                : () -> {
                    Object value = read.get();
                    if (value instanceof MultiValue) {
                        throw Vertex.Exceptions.multiplePropertiesExistForProvidedKey(name);
                    }
                    return value;
                };
    }

    /** As {@link #property}, for some keys or, with none, for all. */
    static Value properties(Run run, Slot slot, @Nullable String[] names) {
        if (names.length == 1) {
            return property(run, slot, names[0]);
        }
        Consumer<BiConsumer<String, Object>> each = eachProperty(run, slot, names);
        return () -> {
            List<Object> values = new ArrayList<>();
            each.accept((name, value) -> values.add(value));
            return new MultiValue(values);
        };
    }

    /** As {@code properties()}. */
    static Value propertyObjects(Run run, Slot slot, @Nullable String[] names) {
        run.staysOnItsThread = true;
        return () ->
                new MultiValue(IteratorUtils.list(IteratorUtils.cast(((Element) slot.object(run)).properties(names))));
    }

    static Value propertyMap(Run run, Slot slot, @Nullable String[] names) {
        run.staysOnItsThread = true;
        return () -> {
            if (run.isGone(slot)) {
                return null;
            }
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            ((Element) slot.object(run)).properties(names).forEachRemaining(property -> {
                if (slot.kind == Slot.Kind.VERTEX) {
                    listIn(map, property.key()).add(property);
                } else {
                    map.put(property.key(), property);
                }
            });
            return map;
        };
    }

    static Value id(Run run, Slot slot) {
        if (slot.kind == Slot.Kind.VERTEX) {
            return () -> run.isGone(slot) ? null : run.transaction.idOf(slot.vertex);
        }
        return () -> EdgeRows.id(run.catalog.ids(), run.catalog.label(slot.type), slot.edgeKey(), slot.row);
    }

    static Value label(Run run, Slot slot) {
        return () -> labelOf(run, slot).name();
    }

    /** @param lists whether a key has the list of its values, or else the first */
    static Value valueMap(
            Run run, Slot slot, @Nullable String[] names, boolean withId, boolean withLabel, boolean lists) {
        Consumer<BiConsumer<String, Object>> each = eachProperty(run, slot, names);
        Value id = id(run, slot);
        return () -> {
            if (run.isGone(slot)) {
                return null;
            }
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            if (withId) {
                map.put(T.id, id.get());
            }
            if (withLabel) {
                map.put(T.label, labelOf(run, slot).name());
            }
            each.accept(lists ? (name, value) -> listIn(map, name).add(value) : map::putIfAbsent);
            return map;
        };
    }

    @SuppressWarnings("unchecked")
    private static List<Object> listIn(Map<Object, @Nullable Object> map, String name) {
        return (List<Object>) Objects.requireNonNull(map.computeIfAbsent(name, absent -> new ArrayList<>(1)));
    }

    static Value elementMap(Run run, Slot slot, @Nullable String[] names) {
        Consumer<BiConsumer<String, Object>> each = eachProperty(run, slot, names);
        Value id = id(run, slot);
        return () -> {
            if (run.isGone(slot)) {
                return null;
            }
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            map.put(T.id, id.get());
            map.put(T.label, labelOf(run, slot).name());
            if (slot.kind == Slot.Kind.EDGE) {
                map.put(Direction.IN, end(run.transaction, slot.target));
                map.put(Direction.OUT, end(run.transaction, slot.vertex));
            }
            each.accept(map::put);
            return map;
        };
    }

    private static Map<Object, Object> end(Transaction transaction, int vertex) {
        Map<Object, Object> map = new LinkedHashMap<>();
        map.put(T.id, transaction.idOf(vertex));
        map.put(T.label, transaction.labelOf(vertex).name());
        return map;
    }

    private static Label labelOf(Run run, Slot slot) {
        return slot.kind == Slot.Kind.VERTEX ? run.transaction.labelOf(slot.vertex) : run.catalog.label(slot.type);
    }

    private static Consumer<BiConsumer<String, Object>> eachProperty(Run run, Slot slot, @Nullable String[] names) {
        if (names.length == 0) {
            return action -> forEveryKey(run, slot, action);
        }
        Map<String, Value> reads = new LinkedHashMap<>();
        Arrays.stream(names).filter(Objects::nonNull).forEach(name -> reads.put(name, property(run, slot, name)));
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
