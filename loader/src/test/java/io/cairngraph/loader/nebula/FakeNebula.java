package io.cairngraph.loader.nebula;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TStruct;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TMemoryBuffer;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** The keys and values of one of NebulaGraph's databases, for a test to fill and write. The space is number 1. */
final class FakeNebula {
    private final Map<ByteBuffer, byte[]> entries = new LinkedHashMap<>();

    static FakeNebula meta(int partitions, int vidType, int vidLength) {
        return new FakeNebula()
                .put(ascii("__meta_version__").finish(), new byte[] {4, 0, 0, 0})
                .put(
                        ascii("__spaces__").putIntLittle(1).finish(),
                        thrift(Map.of(1, "main", 2, partitions, 6, Map.of(1, vidType, 2, vidLength))));
    }

    static FakeNebula ofHex(Path dump) throws IOException {
        FakeNebula database = new FakeNebula();
        Files.readAllLines(dump)
                .forEach(line ->
                        database.putHex(line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ') + 1)));
        return database;
    }

    FakeNebula put(byte[] key, byte[] value) {
        entries.put(ByteBuffer.wrap(key), value);
        return this;
    }

    FakeNebula putHex(String key, String value) {
        return put(HexFormat.of().parseHex(key), HexFormat.of().parseHex(value));
    }

    /** @param table {@code __tags__} or {@code __edges__} */
    FakeNebula schema(
            String table,
            int id,
            long version,
            String name,
            Map<Integer, ?> settings,
            List<Map<Integer, Object>> columns) {
        byte[] value = new Bytes(64)
                .putIntLittle(name.length())
                .put(ascii(name).finish())
                .put(thrift(Map.of(1, columns, 2, settings)))
                .finish();
        return put(
                ascii(table)
                        .putIntLittle(1)
                        .putIntLittle(id)
                        .putLongLittle(Long.MAX_VALUE - version)
                        .finish(),
                value);
    }

    FakeNebula index(int id, String name, boolean onEdges, String label, List<Map<Integer, Object>> columns) {
        return put(
                ascii("__indexes__").putIntLittle(1).putIntLittle(id).finish(),
                thrift(Map.of(1, id, 2, name, 3, Map.of(onEdges ? 2 : 1, 0), 4, label, 5, columns)));
    }

    static Map<Integer, Object> column(String name, int type) {
        return Map.of(1, name, 2, Map.of(1, type, 2, 4), 4, true);
    }

    /** @param expression in hexadecimal */
    static Map<Integer, Object> column(String name, int type, String expression) {
        return Map.of(1, name, 2, Map.of(1, type), 3, HexFormat.of().parseHex(expression), 4, true);
    }

    FakeNebula partition(int partition, long lastCommit) {
        return put(Keys.item(partition, Keys.SYSTEM, 8).putIntLittle(2).finish(), Bytes.EMPTY)
                .put(
                        Keys.item(partition, Keys.SYSTEM, 8).putIntLittle(1).finish(),
                        new Bytes(16).putLongLittle(lastCommit).putLongLittle(1).finish());
    }

    /** In partition 1, with an integer vid, which NebulaGraph writes little-endian. */
    FakeNebula tag(long vid, int tag, byte[] row) {
        return put(Keys.tag(1, Long.reverseBytes(vid), tag), row);
    }

    FakeNebula edge(long from, int type, long rank, long to, byte[] row) {
        return put(Keys.edge(1, Long.reverseBytes(from), type, rank, Long.reverseBytes(to)), row)
                .put(Keys.edge(1, Long.reverseBytes(to), -type, rank, Long.reverseBytes(from)), row);
    }

    /** Leaves everything in the write-ahead log, as a stopped server often does. */
    void writeTo(Path directory) throws IOException, RocksDBException {
        RocksDB.loadLibrary();
        try (Options options = new Options().setCreateIfMissing(true);
                RocksDB database =
                        RocksDB.open(options, Files.createDirectories(directory).toString())) {
            for (Map.Entry<ByteBuffer, byte[]> entry : entries.entrySet()) {
                database.put(entry.getKey().array(), entry.getValue());
            }
        }
    }

    private static Bytes ascii(String text) {
        return new Bytes(32).put(text.getBytes(StandardCharsets.US_ASCII));
    }

    private static byte[] thrift(Map<Integer, ?> struct) {
        try {
            TMemoryBuffer buffer = new TMemoryBuffer(64);
            write(new TCompactProtocol(buffer), struct);
            return Arrays.copyOf(buffer.getArray(), buffer.length());
        } catch (TException e) {
            throw new AssertionError(e);
        }
    }

    private static void write(TProtocol out, Object value) throws TException {
        if (value instanceof Map<?, ?> fields) {
            out.writeStructBegin(new TStruct());
            for (Map.Entry<Object, Object> field : new TreeMap<Object, Object>(fields).entrySet()) {
                out.writeFieldBegin(new TField("", typeOf(field.getValue()), ((Integer) field.getKey()).shortValue()));
                write(out, field.getValue());
            }
            out.writeFieldStop();
            out.writeStructEnd();
        } else if (value instanceof List<?> structs) {
            out.writeListBegin(new TList(TType.STRUCT, structs.size()));
            for (Object struct : structs) {
                write(out, struct);
            }
        } else if (value instanceof Boolean flag) {
            out.writeBool(flag);
        } else if (value instanceof Integer number) {
            out.writeI32(number);
        } else {
            out.writeBinary(ByteBuffer.wrap(
                    value instanceof byte[] bytes
                            ? bytes
                            : ascii((String) value).finish()));
        }
    }

    private static byte typeOf(Object value) {
        if (value instanceof Map || value instanceof List) {
            return value instanceof Map ? TType.STRUCT : TType.LIST;
        }
        return value instanceof Boolean ? TType.BOOL : value instanceof Integer ? TType.I32 : TType.STRING;
    }
}
