package io.cairngraph.engine.record;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** Makes the next version of a vertex, and decides which values stay in its row. */
public final class VertexEdit {
    /** A larger value would slow down every read of the row. */
    public static final int LARGEST_IN_ROW = 1024;

    private final Catalog catalog;
    private final int ordinal;
    private final Label label;
    private final Map<Integer, Object> row;
    private final boolean isNew;
    private final OutOfRow stored;

    /** Null until one is touched, so that changing a value in the row reads none. */
    private @Nullable Occurrences changed;

    /** For a new vertex. */
    public VertexEdit(Catalog catalog, int ordinal, Label label, @Nullable Object suppliedId) {
        this.catalog = catalog;
        this.ordinal = ordinal;
        this.label = label;
        this.row = new LinkedHashMap<>();
        this.isNew = true;
        this.stored = OutOfRow.NONE;
        if (suppliedId != null) {
            row.put(Reserved.ID, suppliedId);
        }
    }

    public VertexEdit(Catalog catalog, VertexRecord before) {
        this.catalog = catalog;
        this.ordinal = before.ordinal();
        this.label = before.label();
        this.row = label.rows().readAll(before.row());
        this.isNew = false;
        this.stored = before.outOfRow;
        if (before.hasOccurrences() && label.rows().predatesADrop(before.row())) {
            changed = stored.get()
                    .without(stored.get().all().stream()
                            .filter(entry -> label.rows().isDropped(before.row(), entry.keyId()))
                            .toList());
        }
    }

    private Occurrences occurrences() {
        return changed != null ? changed : stored.get();
    }

    private boolean hasOutside(int keyId) {
        return !row.containsKey(keyId)
                && label.mayRepeat(keyId)
                && occurrences().hasKey(keyId);
    }

    /** Returns the property that now holds the value. With set cardinality that may be an old one, given the new meta. */
    public Occurrence put(Cardinality cardinality, int keyId, Object value, Map<Integer, Object> meta) {
        Declaration.KeyRule rule = label.rules().of(keyId);
        if (rule == null) {
            return add(cardinality, keyId, value, meta);
        }
        Object converted = label.rules().convert(keyId, value);
        Cardinality used = cardinality == Cardinality.list && rule.cardinality() == Cardinality.set
                ? Cardinality.set
                : cardinality;
        boolean repeats = used == Cardinality.set && findEqual(keyId, converted) != null;
        if (rule.cardinality() == Cardinality.single && used != Cardinality.single && has(keyId) && !repeats) {
            throw new ConstraintException(
                    "A " + label + " vertex " + Conformance.severalValues(catalog.keyName(keyId)) + ".");
        }
        return add(used, keyId, converted, meta);
    }

    private boolean has(int keyId) {
        return row.containsKey(keyId) || hasOutside(keyId);
    }

    private Occurrence add(Cardinality cardinality, int keyId, Object value, Map<Integer, Object> meta) {
        if (cardinality == Cardinality.single) {
            removeAll(keyId);
        }
        Occurrence equal = cardinality == Cardinality.set ? findEqual(keyId, value) : null;
        if (equal != null) {
            Map<Integer, Object> merged = new LinkedHashMap<>(equal.meta());
            merged.putAll(meta);
            return meta.isEmpty() ? equal : setMeta(equal, merged);
        }
        boolean first = !has(keyId);
        Occurrence added = Occurrence.of(keyId, first ? 0 : catalog.sequence().next(), value, meta);
        if (first && meta.isEmpty()) {
            row.put(keyId, added.value());
        } else {
            moveOutOfRow(keyId);
            keep(added);
        }
        return added;
    }

    /** Replaces all meta-properties of a value that is there. */
    public Occurrence setMeta(Occurrence property, Map<Integer, Object> meta) {
        Occurrence changed = Occurrence.of(property.keyId(), property.sequence(), property.value(), meta);
        row.remove(property.keyId());
        keep(changed);
        return changed;
    }

    /** Removes a value that is there. */
    public void remove(Occurrence property) {
        if (row.remove(property.keyId()) == null) {
            changed = occurrences().without(property.keyId(), property.sequence());
        }
    }

    public void removeAll(int keyId) {
        if (hasOutside(keyId)) {
            changed = occurrences().without(occurrences().ofKey(keyId));
        }
        row.remove(keyId);
    }

    public VertexRecord build() {
        row.remove(Reserved.OCCURRENCES);
        if (isNew && label.rules().newest() != null) {
            Conformance.addDefaults(label, row);
            occurrences().all().forEach(occurrence -> row.remove(occurrence.keyId()));
        }
        RowBuilder builder = new RowBuilder(catalog, label);
        row.forEach((keyId, value) -> {
            if (!builder.put(keyId, value, keyId == Reserved.ID ? Integer.MAX_VALUE : LARGEST_IN_ROW)) {
                keep(Occurrence.inRow(keyId, value));
            }
        });
        OutOfRow outOfRow = changed == null ? stored : stored.changedTo(changed);
        if (!outOfRow.isEmpty()) {
            builder.put(Reserved.OCCURRENCES, true, Integer.MAX_VALUE);
        }
        return new VertexRecord(ordinal, label, builder.build(), outOfRow);
    }

    private @Nullable Occurrence findEqual(int keyId, Object value) {
        if (Objects.deepEquals(row.get(keyId), value)) {
            return Occurrence.inRow(keyId, value);
        }
        for (Occurrences.Entry entry :
                hasOutside(keyId) ? occurrences().candidates(keyId, value) : List.<Occurrences.Entry>of()) {
            Occurrence occurrence = stored.valueOf(entry);
            if (Objects.deepEquals(occurrence.value(), value)) {
                return occurrence;
            }
        }
        return null;
    }

    private void moveOutOfRow(int keyId) {
        Object value = row.remove(keyId);
        if (value != null) {
            keep(Occurrence.inRow(keyId, value));
        }
    }

    private void keep(Occurrence occurrence) {
        // Encoding refuses what cannot be stored, which must happen now and not at the commit.
        occurrence.encode();
        catalog.ensureOutsideColumn(label, occurrence.keyId(), ValueType.of(occurrence.value()));
        changed = occurrences().with(Occurrences.Entry.of(occurrence));
    }
}
