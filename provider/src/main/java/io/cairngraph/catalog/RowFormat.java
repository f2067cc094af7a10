package io.cairngraph.catalog;

import com.carrotsearch.hppc.IntObjectHashMap;
import io.cairngraph.StorageException;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.codec.ValueType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every schema version of a label's rows. Columns are only ever appended, so version n is the first n of them. */
public final class RowFormat {
    static final RowFormat EMPTY = new RowFormat(new Column[0], new RowLayout[] {new RowLayout(0, List.of())});

    private final Column[] columns;
    private final RowLayout[] versions;
    private final IntObjectHashMap<Column[]> byKey = new IntObjectHashMap<>();

    private RowFormat(Column[] columns, RowLayout[] versions) {
        this.columns = columns;
        this.versions = versions;
        for (Column column : columns) {
            byKey.put(column.keyId(), append(byKey.getOrDefault(column.keyId(), new Column[0]), column));
        }
    }

    private static <E> E[] append(E[] array, E element) {
        E[] longer = Arrays.copyOf(array, array.length + 1);
        longer[array.length] = element;
        return longer;
    }

    RowFormat with(Column column) {
        Column[] more = append(columns, column);
        List<RowLayout.Field> fields = Arrays.stream(more)
                .map(each -> new RowLayout.Field(each.type().slot(), true))
                .toList();
        return new RowFormat(more, append(versions, new RowLayout(more.length, fields)));
    }

    public int size() {
        return columns.length;
    }

    public boolean has(int keyId) {
        return byKey.containsKey(keyId);
    }

    @Nullable
    Column find(int keyId, ValueType type) {
        Column[] candidates = byKey.get(keyId);
        if (candidates != null) {
            for (Column column : candidates) {
                if (column.type() == type) {
                    return column;
                }
            }
        }
        return null;
    }

    /** The row's value for a key, freshly decoded. */
    public @Nullable Object read(byte[] row, int keyId) {
        Column[] candidates = byKey.get(keyId);
        if (candidates != null) {
            RowLayout layout = layoutOf(row);
            for (Column column : candidates) {
                if (column.position() < layout.fieldCount() && !layout.isNull(row, column.position())) {
                    return column.type().read(layout, row, column.position());
                }
            }
        }
        return null;
    }

    /** Every value of a row by key id, the reserved ones too, in the order of the columns. */
    public Map<Integer, Object> readAll(byte[] row) {
        RowLayout layout = layoutOf(row);
        Map<Integer, Object> values = new LinkedHashMap<>();
        forEachColumn(row, column -> values.put(column.keyId(), column.type().read(layout, row, column.position())));
        return values;
    }

    /** The columns in which a row has a value. */
    public void forEachColumn(byte[] row, Consumer<Column> action) {
        RowLayout layout = layoutOf(row);
        for (int i = 0; i < layout.fieldCount(); i++) {
            if (!layout.isNull(row, i)) {
                action.accept(columns[i]);
            }
        }
    }

    /** Writes slots, which are indexed by position, in the oldest version that has them all. */
    public byte[] encode(@Nullable Object[] slots) {
        int version = slots.length;
        while (version > 0 && slots[version - 1] == null) {
            version--;
        }
        return versions[version].encode(slots, 0);
    }

    private RowLayout layoutOf(byte[] row) {
        long version = RowLayout.versionOf(row);
        if (version >= versions.length) {
            throw new StorageException("A stored row is damaged: it has the unknown schema version " + version);
        }
        return versions[(int) version];
    }
}
