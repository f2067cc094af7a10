package io.cairngraph.loader.nebula;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TCompactProtocol;
import org.apache.thrift.protocol.TField;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.protocol.TProtocolUtil;
import org.apache.thrift.protocol.TSet;
import org.apache.thrift.protocol.TType;
import org.apache.thrift.transport.TMemoryInputTransport;

/** A Thrift struct in the compact protocol, by field id. Whole numbers are longs, binaries bytes, and sets lists. */
record Struct(Map<Integer, Object> fields) {
    private static final int DEEPEST = 32;

    /** Throws {@link IllegalArgumentException} if the bytes are no struct, as the getters do for a field of another type. */
    static Struct parse(byte[] bytes, int from) {
        try {
            TProtocol protocol = new TCompactProtocol(
                    new TMemoryInputTransport(bytes, from, bytes.length - from), bytes.length, bytes.length);
            return (Struct) read(protocol, TType.STRUCT, 0);
        } catch (TException e) {
            throw new IllegalArgumentException("a Thrift struct is damaged: " + e.getMessage(), e);
        }
    }

    private static Object read(TProtocol in, byte type, int depth) throws TException {
        if (depth > DEEPEST) {
            throw new TException("it nests more than " + DEEPEST + " levels deep");
        }
        return switch (type) {
            case TType.BOOL -> in.readBool();
            case TType.BYTE -> (long) in.readByte();
            case TType.I16 -> (long) in.readI16();
            case TType.I32 -> (long) in.readI32();
            case TType.I64 -> in.readI64();
            case TType.DOUBLE -> {
                // NebulaGraph uses Facebook's Thrift, which writes doubles big-endian; Apache's reads them
                // little-endian.
                byte[] bytes = new byte[Double.BYTES];
                in.getTransport().readAll(bytes, 0, bytes.length);
                yield ByteBuffer.wrap(bytes).getDouble();
            }
            case TType.STRING -> {
                ByteBuffer binary = in.readBinary();
                byte[] bytes = new byte[binary.remaining()];
                binary.get(bytes);
                yield bytes;
            }
            case TType.LIST -> {
                TList list = in.readListBegin();
                yield items(in, list.elemType, list.size, depth);
            }
            case TType.SET -> {
                TSet set = in.readSetBegin();
                yield items(in, set.elemType, set.size, depth);
            }
            case TType.STRUCT -> {
                Map<Integer, Object> fields = new HashMap<>();
                in.readStructBegin();
                for (TField field = in.readFieldBegin(); field.type != TType.STOP; field = in.readFieldBegin()) {
                    fields.put((int) field.id, read(in, field.type, depth + 1));
                }
                in.readStructEnd();
                yield new Struct(fields);
            }
            default -> {
                TProtocolUtil.skip(in, type, DEEPEST);
                yield List.of();
            }
        };
    }

    private static List<Object> items(TProtocol in, byte type, int size, int depth) throws TException {
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            items.add(read(in, type, depth + 1));
        }
        return items;
    }

    boolean has(int field) {
        return fields.containsKey(field);
    }

    /** An absent field has its type's empty value, as in Thrift. */
    private <V> V get(int field, Class<V> type, V absent) {
        Object value = fields.getOrDefault(field, absent);
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException("field " + field + " of a Thrift struct is no " + type.getSimpleName());
        }
        return type.cast(value);
    }

    long number(int field) {
        return get(field, Long.class, 0L);
    }

    int integer(int field) {
        return (int) number(field);
    }

    double decimal(int field) {
        return get(field, Double.class, 0.0);
    }

    boolean flag(int field) {
        return get(field, Boolean.class, false);
    }

    byte[] bytes(int field) {
        return get(field, byte[].class, new byte[0]);
    }

    String text(int field) {
        return new String(bytes(field), StandardCharsets.UTF_8);
    }

    Struct struct(int field) {
        return get(field, Struct.class, new Struct(Map.of()));
    }

    List<?> list(int field) {
        return get(field, List.class, List.of());
    }

    List<Struct> structs(int field) {
        return structsIn(list(field));
    }

    static List<Struct> structsIn(Object list) {
        if (list instanceof List<?> items && items.stream().allMatch(Struct.class::isInstance)) {
            return items.stream().map(Struct.class::cast).toList();
        }
        throw new IllegalArgumentException("a Thrift list holds something other than structs");
    }
}
