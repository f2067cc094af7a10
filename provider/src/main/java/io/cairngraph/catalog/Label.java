package io.cairngraph.catalog;

import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.ValueType;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A vertex label or an edge label. There is one object for each, which grows as columns are added. */
public final class Label {
    private final int id;
    private final ElementKind kind;
    private final Map<Integer, List<Column>> columnsByKey = new ConcurrentHashMap<>();
    private volatile String name;
    private volatile RowFormat rows = RowFormat.EMPTY;
    private volatile int columnCount;
    private volatile LabelRules rules = LabelRules.NONE;
    private volatile long reshapedAt;
    private volatile boolean retired;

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

    public LabelRules rules() {
        return rules;
    }

    /** The commit that last dropped a key. A row that was built on an earlier one could bring its values back. */
    public long reshapedAt() {
        return reshapedAt;
    }

    /** Whether it was dropped. Its name may have passed to a new label. */
    public boolean isRetired() {
        return retired;
    }

    /** Throws if it was dropped, or is being dropped. */
    public void checkOpen() {
        checkNotRetired();
        if (rules.closed()) {
            throw new ConstraintException("The " + kind + " label " + name + " is being dropped.");
        }
    }

    void checkNotRetired() {
        if (retired) {
            throw ConflictException.over("the " + kind + " label " + name + ", which it dropped");
        }
    }

    /** Whether any stored element has the key. */
    public boolean hasValues(Snapshot snapshot, int keyId) {
        return columns(keyId).stream()
                .anyMatch(column -> snapshot.get(Keys.counter(Counters.owners(id, column.id()))) != null);
    }

    /** Every column that the key has had here since it was last dropped: no value of another type exists. */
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
            List<Column> all = columns(keyId);
            for (int i = 0; i < all.size(); i++) {
                if (!all.get(i).inRow()) {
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

    void setRules(LabelRules newRules) {
        rules = newRules;
    }

    void retire() {
        retired = true;
    }

    /** Drops the key's columns below an id, and says whether there were any. */
    boolean drop(int keyId, int columnLimit, int firstLiveVersion, long number) {
        Map<Boolean, List<Column>> isOld =
                columns(keyId).stream().collect(Collectors.partitioningBy(column -> column.id() < columnLimit));
        List<Column> dropped = isOld.getOrDefault(true, List.of());
        if (!dropped.isEmpty()) {
            reshapedAt = number;
            rows = rows.without(dropped, keyId, firstLiveVersion);
            columnsByKey.put(keyId, List.copyOf(isOld.getOrDefault(false, List.of())));
        }
        return !dropped.isEmpty();
    }

    /** Columns arrive in the order of their ids; one that is known already is ignored. */
    void add(Column column, boolean barrier, @Nullable Object fill) {
        if (column.id() < columnCount) {
            return;
        }
        List<Column> columns = new ArrayList<>(columns(column.keyId()));
        columns.add(column);
        columnsByKey.put(column.keyId(), List.copyOf(columns));
        if (column.inRow()) {
            rows = rows.with(column, barrier, fill);
        }
        columnCount = column.id() + 1;
    }

    @Override
    public String toString() {
        return name;
    }
}
