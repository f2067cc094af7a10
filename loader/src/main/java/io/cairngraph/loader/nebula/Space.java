package io.cairngraph.loader.nebula;

import io.cairngraph.codec.Bytes;
import io.cairngraph.loader.input.LoadException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What NebulaGraph's meta service knows of one space. Its users and their passwords are never read. */
record Space(
        int id,
        String name,
        int partitions,
        boolean numericIds,
        int vidLength,
        Map<Integer, Schema> tags,
        Map<Integer, Schema> edgeTypes,
        List<IndexItem> indexes) {
    static final byte[] META_MARK = ascii("__meta_version__");

    private static final int INT64 = 2;
    private static final int DEFAULT_VID_LENGTH = 8;

    record IndexItem(String name, boolean onEdges, String label, List<Schema.Column> columns) {}

    /** The spaces' names by id. */
    static Map<Integer, String> names(Database meta) {
        Map<Integer, String> names = new TreeMap<>();
        byte[] prefix = ascii("__spaces__");
        meta.scan(
                prefix,
                (key, value) -> names.put(
                        Bytes.intLittle(key, prefix.length),
                        Struct.parse(value, 0).text(1)));
        return names;
    }

    static Space read(Database meta, int id) {
        byte[] description = meta.get(prefix("__spaces__", id));
        if (description == null) {
            throw new LoadException(meta.directory() + " has no space " + id + ".");
        }
        Struct space = Struct.parse(description, 0);
        boolean numeric = space.struct(6).integer(1) == INT64;
        List<IndexItem> indexes = new ArrayList<>();
        meta.scan(prefix("__indexes__", id), (key, value) -> {
            Struct index = Struct.parse(value, 0);
            List<Schema.Column> columns =
                    index.structs(5).stream().map(Schema.Column::of).toList();
            indexes.add(new IndexItem(index.text(2), index.struct(3).has(2), index.text(4), columns));
        });
        return new Space(
                id,
                space.text(1),
                space.integer(2),
                numeric,
                space.has(6) && !numeric ? space.struct(6).integer(2) : DEFAULT_VID_LENGTH,
                schemas(meta, prefix("__tags__", id)),
                schemas(meta, prefix("__edges__", id)),
                indexes);
    }

    private static Map<Integer, Schema> schemas(Database meta, byte[] prefix) {
        Map<Integer, Schema> schemas = new TreeMap<>();
        meta.scan(
                prefix,
                (key, value) -> schemas.computeIfAbsent(Bytes.intLittle(key, prefix.length), unused -> new Schema())
                        .addVersion(Long.MAX_VALUE - Bytes.longLittle(key, prefix.length + Integer.BYTES), value));
        return schemas;
    }

    private static byte[] prefix(String table, int space) {
        return new Bytes(16).put(ascii(table)).putIntLittle(space).finish();
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
