package io.cairngraph.codec;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;

/**
 * One value of a vertex property, with its meta-properties by key id. Sequence 0 is the value that is, or once was, in
 * the vertex's row; the others are drawn from the space's sequence, so a list keeps its order.
 */
public record Occurrence(int keyId, long sequence, Object value, Map<Integer, Object> meta) {
    /** The order of the keys in the store. */
    public static final Comparator<Occurrence> ORDER =
            Comparator.comparingLong(Occurrence::sequence).thenComparingInt(Occurrence::keyId);

    /** Keeps its own copy of a mutable value, because occurrences are cached and shared. */
    public static Occurrence of(int keyId, long sequence, Object value, Map<Integer, Object> meta) {
        return new Occurrence(keyId, sequence, Values.copy(value), meta.isEmpty() ? Map.of() : Values.copy(meta));
    }

    public static Occurrence inRow(int keyId, Object value) {
        return new Occurrence(keyId, 0, value, Map.of());
    }

    public static Occurrence decode(byte[] key, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Object value = Objects.requireNonNull(Values.read(in));
        Map<Integer, Object> meta = in.hasRemaining() ? byKeyId(Objects.requireNonNull(Values.read(in))) : Map.of();
        return new Occurrence(Keys.occurrenceKeyId(key), Keys.occurrenceSequence(key), value, meta);
    }

    /** Stands for the occurrence that a key names, for comparing in {@link #ORDER}. */
    public static Occurrence probe(byte[] key) {
        return new Occurrence(Keys.occurrenceKeyId(key), Keys.occurrenceSequence(key), false, Map.of());
    }

    /** A decoded map that was written with key ids for keys. */
    @SuppressWarnings("unchecked")
    public static Map<Integer, Object> byKeyId(Object decoded) {
        return (Map<Integer, Object>) decoded;
    }

    public byte[] encode() {
        byte[] bytes = Values.encode(value);
        return meta.isEmpty() ? bytes : Bytes.join(bytes, Values.encode(meta));
    }
}
