package io.cairngraph.catalog;

import io.cairngraph.codec.Fields;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Values;
import io.cairngraph.store.Writes;
import java.util.Map;
import java.util.TreeMap;

/** One stored fact of the catalog: a kind, up to two ids, and named fields. Without fields it is a deletion. */
record CatalogRow(int kind, int id, int subId, Map<String, Object> fields) {
    // A row refers only to rows of a lower kind, so reading in key order meets no unknown id.
    static final int SPACE = 0;
    static final int KEY = 1;
    static final int LABEL = 2;
    static final int COLUMN = 3;
    static final int EXTENTS = 4;
    static final int UNUSED_ORDINALS = 5;
    static final int SEQUENCE = 6;
    static final int INDEX = 7;
    static final int DROPPED_KEY = 8;
    static final int RULES = 9;
    static final int SPACE_RULES = 10;
    static final int ID_BLOCK = 11;
    static final int REVOKED_ORDINALS = 31;

    static CatalogRow decode(byte[] key, byte[] value) {
        Map<String, Object> fields =
                value.length == 0 ? Map.of() : Fields.of(Values.decode(value)).values();
        return new CatalogRow(Keys.catalogKind(key), Keys.catalogId(key), Keys.catalogSubId(key), fields);
    }

    void writeTo(Writes writes) {
        byte[] key = Keys.catalog(kind, id, subId);
        if (fields.isEmpty()) {
            writes.delete(key);
        } else {
            writes.put(key, Values.encode(new TreeMap<>(fields)));
        }
    }

    <V> V get(String field, Class<V> type) {
        return new Fields(fields).get(field, type);
    }
}
