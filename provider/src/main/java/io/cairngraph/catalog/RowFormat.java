package io.cairngraph.catalog;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.procedures.IntObjectProcedure;
import io.cairngraph.StorageException;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.codec.ValueType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every schema version of a label's rows. Columns are only ever appended, so version n is the first n of them. A dropped
 * column keeps its place and reads as empty; one with a fill reads as that in the rows that are older than it.
 */
public final class RowFormat {
    static final RowFormat EMPTY =
            new RowFormat(new Place[0], new RowLayout[] {new RowLayout(0, List.of())}, 0, Map.of());

    private record Place(Column column, @Nullable Object fill, boolean dropped) {}

    private final Place[] places;
    private final RowLayout[] versions;
    /** No row is written in an older version. */
    private final int leastVersion;
    /** By the id of a dropped key, the first version whose rows' values outside the row count. */
    private final Map<Integer, Integer> firstLiveVersions;

    private final IntObjectHashMap<Place[]> byKey = new IntObjectHashMap<>();

    private RowFormat(Place[] places, RowLayout[] versions, int leastVersion, Map<Integer, Integer> firstLiveVersions) {
        this.places = places;
        this.versions = versions;
        this.leastVersion = leastVersion;
        this.firstLiveVersions = firstLiveVersions;
        for (Place place : places) {
            if (!place.dropped()) {
                int keyId = place.column().keyId();
                byKey.put(keyId, append(byKey.getOrDefault(keyId, new Place[0]), place));
            }
        }
    }

    private static <E> E[] append(E[] array, E element) {
        E[] longer = Arrays.copyOf(array, array.length + 1);
        longer[array.length] = element;
        return longer;
    }

    /** With {@code barrier}, every row from now on is written in the new version or a later one. */
    RowFormat with(Column column, boolean barrier, @Nullable Object fill) {
        Place[] more = append(places, new Place(column, fill, false));
        List<RowLayout.Field> fields = Arrays.stream(more)
                .map(each -> new RowLayout.Field(each.column().type().slot(), true))
                .toList();
        return new RowFormat(
                more,
                append(versions, new RowLayout(more.length, fields)),
                barrier ? more.length : leastVersion,
                firstLiveVersions);
    }

    RowFormat without(List<Column> dropped, int keyId, int firstLiveVersion) {
        Map<Integer, Integer> firsts = new HashMap<>(firstLiveVersions);
        if (firstLiveVersion > 0) {
            firsts.put(keyId, firstLiveVersion);
        }
        Place[] kept = Arrays.stream(places)
                .map(place -> dropped.contains(place.column()) ? new Place(place.column(), null, true) : place)
                .toArray(Place[]::new);
        return new RowFormat(kept, versions, leastVersion, Map.copyOf(firsts));
    }

    public int size() {
        return places.length;
    }

    public boolean has(int keyId) {
        return byKey.containsKey(keyId);
    }

    /** Whether {@link #isDropped} can be true for a row. */
    public boolean predatesADrop(byte[] row) {
        return !firstLiveVersions.isEmpty() && RowLayout.versionOf(row) < leastVersion;
    }

    /** Whether the values that a row's element has for a key outside the row were dropped since it was written. */
    public boolean isDropped(byte[] row, int keyId) {
        return RowLayout.versionOf(row) < firstLiveVersion(keyId);
    }

    int firstLiveVersion(int keyId) {
        return firstLiveVersions.getOrDefault(keyId, 0);
    }

    @Nullable
    Column find(int keyId, ValueType type) {
        Place[] candidates = byKey.get(keyId);
        if (candidates != null) {
            for (Place place : candidates) {
                if (place.column().type() == type) {
                    return place.column();
                }
            }
        }
        return null;
    }

    /** The row's value for a key, freshly decoded. */
    public @Nullable Object read(byte[] row, int keyId) {
        Place[] candidates = byKey.get(keyId);
        if (candidates != null) {
            RowLayout layout = layoutOf(row);
            for (Place place : candidates) {
                if (isFilled(layout, row, place)) {
                    return read(layout, row, place);
                }
            }
        }
        return null;
    }

    /** Every value of a row by key id, the reserved ones too, in the order of the columns. */
    public Map<Integer, Object> readAll(byte[] row) {
        Map<Integer, Object> values = new LinkedHashMap<>();
        forEachValue(row, values::put);
        return values;
    }

    /** As {@link #readAll}, with no map. */
    public void forEachValue(byte[] row, IntObjectProcedure<Object> action) {
        RowLayout layout = layoutOf(row);
        forEachColumn(row, column -> action.apply(column.keyId(), read(layout, row, places[column.position()])));
    }

    /** The columns in which a row has a value. */
    public void forEachColumn(byte[] row, Consumer<Column> action) {
        RowLayout layout = layoutOf(row);
        for (int i = 0, end = Math.max(layout.fieldCount(), leastVersion); i < end; i++) {
            if (!places[i].dropped() && isFilled(layout, row, places[i])) {
                action.accept(places[i].column());
            }
        }
    }

    private static boolean isFilled(RowLayout layout, byte[] row, Place place) {
        int position = place.column().position();
        return position < layout.fieldCount() ? !layout.isNull(row, position) : place.fill() != null;
    }

    private static Object read(RowLayout layout, byte[] row, Place place) {
        Column column = place.column();
        return column.position() < layout.fieldCount()
                ? column.type().read(layout, row, column.position())
                : Objects.requireNonNull(place.fill());
    }

    /** Writes slots, which are indexed by position, in the oldest version that is allowed and has them all. */
    public byte[] encode(@Nullable Object[] slots) {
        int version = slots.length;
        while (version > 0 && slots[version - 1] == null) {
            version--;
        }
        return version >= leastVersion
                ? versions[version].encode(slots, 0)
                : versions[leastVersion].encode(Arrays.copyOf(slots, leastVersion), 0);
    }

    private RowLayout layoutOf(byte[] row) {
        long version = RowLayout.versionOf(row);
        if (version >= versions.length) {
            throw new StorageException("A stored row is damaged: it has the unknown schema version " + version);
        }
        return versions[(int) version];
    }
}
