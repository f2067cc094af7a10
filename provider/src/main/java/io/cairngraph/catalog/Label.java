package io.cairngraph.catalog;

import io.cairngraph.codec.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A vertex label or an edge label. There is one object for each, which grows as columns are added. */
public final class Label {
    private final int id;
    private final ElementKind kind;
    private final Map<Integer, List<Column>> columnsByKey = new ConcurrentHashMap<>();
    private volatile String name;
    private volatile RowFormat rows = RowFormat.EMPTY;
    private volatile int columnCount;

    Label(int id, ElementKind kind, String name) {
        this.id = id;
        this.kind = kind;
        this.name = name;
    }

    /** The tag id, or the positive edge type. */
    public int id() {
        return id;
    }

    public ElementKind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public RowFormat rows() {
        return rows;
    }

    /** Every column that the key has ever had here: a value of any other type is sure not to exist. */
    public List<Column> columns(int keyId) {
        return columnsByKey.getOrDefault(keyId, List.of());
    }

    public List<Column> columns() {
        return columnsByKey.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(Column::id))
                .toList();
    }

    public @Nullable Column outsideColumn(int keyId, ValueType type) {
        for (Column column : columns(keyId)) {
            if (column.type() == type && !column.inRow()) {
                return column;
            }
        }
        return null;
    }

    /** False only if no element of this label has ever had several values for the key. */
    public boolean mayRepeat(int keyId) {
        if (kind == ElementKind.VERTEX) {
            for (Column column : columns(keyId)) {
                if (!column.inRow()) {
                    return true;
                }
            }
        }
        return false;
    }

    int columnCount() {
        return columnCount;
    }

    void rename(String newName) {
        name = newName;
    }

    /** Columns arrive in the order of their ids; one that is known already is ignored. */
    void add(Column column) {
        if (column.id() < columnCount) {
            return;
        }
        List<Column> columns = new ArrayList<>(columns(column.keyId()));
        columns.add(column);
        columnsByKey.put(column.keyId(), List.copyOf(columns));
        if (column.inRow()) {
            rows = rows.with(column);
        }
        columnCount = column.id() + 1;
    }

    @Override
    public String toString() {
        return name;
    }
}
