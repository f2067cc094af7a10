package io.cairngraph.codec;

import io.cairngraph.GraphChange.Operation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One stored piece of the change feed: up to {@value #SIZE} consecutive entries of one commit.
 *
 * @param time microseconds since the epoch
 * @param total how many entries the whole commit has
 */
public record FeedRecord(long time, int total, List<Entry> entries) {
    public static final int SIZE = 128;

    /** One end of an edge. */
    public record End(int labelId, Object id) {}

    /** A change by the ids of its label and keys, so that it is read under the names they have then. No label is 0. */
    public record Entry(
            Operation operation,
            int labelId,
            @Nullable Object id,
            List<End> ends,
            @Nullable List<Occurrence> before,
            @Nullable List<Occurrence> after,
            boolean cascades) {
        public byte[] encode() {
            Bytes out = new Bytes(128).put(Values.encode(operation.name())).putIntBig(labelId);
            out.put(cascades ? 1 : 0)
                    .put(id == null ? new byte[1] : Values.encode(id))
                    .put(ends.size());
            ends.forEach(end -> out.putIntBig(end.labelId()).put(Values.encode(end.id())));
            return write(write(out, before), after).finish();
        }
    }

    /** The records of a commit with these encoded entries. */
    public static List<byte[]> encode(long time, List<byte[]> entries) {
        List<byte[]> records = new ArrayList<>();
        for (int from = 0; from < entries.size(); from += SIZE) {
            Bytes out = new Bytes(256).putLongBig(time).putIntBig(entries.size());
            entries.subList(from, Math.min(entries.size(), from + SIZE)).forEach(out::put);
            records.add(out.finish());
        }
        return records;
    }

    /** The one record of a commit whose change is not to single elements. */
    public static byte[] note(long time, Operation operation, int labelId) {
        return encode(time, List.of(new Entry(operation, labelId, null, List.of(), null, null, false).encode()))
                .get(0);
    }

    public static long timeOf(byte[] record) {
        return Bytes.longBig(record, 0);
    }

    public static FeedRecord decode(byte[] record) {
        ByteBuffer in = ByteBuffer.wrap(record);
        FeedRecord decoded = new FeedRecord(in.getLong(), in.getInt(), new ArrayList<>());
        while (in.hasRemaining()) {
            Operation operation = Operation.valueOf((String) value(in));
            int labelId = in.getInt();
            boolean cascades = in.get() != 0;
            Object id = Values.read(in);
            List<End> ends = new ArrayList<>(2);
            for (int left = in.get(); left > 0; left--) {
                ends.add(new End(in.getInt(), value(in)));
            }
            decoded.entries.add(new Entry(operation, labelId, id, ends, properties(in), properties(in), cascades));
        }
        return decoded;
    }

    private static Bytes write(Bytes out, @Nullable List<Occurrence> properties) {
        if (properties == null) {
            return out.putIntBig(-1);
        }
        out.putIntBig(properties.size());
        for (Occurrence property : properties) {
            out.putIntBig(property.keyId())
                    .put(property.meta().isEmpty() ? 0 : 1)
                    .put(property.encode());
        }
        return out;
    }

    private static @Nullable List<Occurrence> properties(ByteBuffer in) {
        int count = in.getInt();
        List<Occurrence> properties = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int keyId = in.getInt();
            boolean hasMeta = in.get() != 0;
            properties.add(new Occurrence(keyId, 0, value(in), hasMeta ? Occurrence.byKeyId(value(in)) : Map.of()));
        }
        return count < 0 ? null : properties;
    }

    private static Object value(ByteBuffer in) {
        return Objects.requireNonNull(Values.read(in));
    }
}
