package io.cairngraph.codec;

import io.cairngraph.StorageException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One schema version of NebulaGraph's Row V2: where each field lies, and how to read and write a whole row. */
public final class RowLayout {
    private static final int V2 = 0x08;
    private static final int TIME_LENGTH = 8;

    /** How a field is kept. Nebula types that Cairn never writes, such as dates, are read as {@link #RAW}. */
    public enum Slot {
        BOOL(1),
        INT8(1),
        INT16(2),
        INT32(4),
        INT64(8),
        FLOAT(4),
        DOUBLE(8),
        /** An offset and a length that point into the variable part. */
        STRING(8),
        FIXED_STRING(0),
        RAW(0);

        private final int width;

        Slot(int width) {
            this.width = width;
        }
    }

    /** A column of a row. Only {@link Slot#FIXED_STRING} and {@link Slot#RAW} choose their width. */
    public record Field(Slot slot, int width, boolean nullable) {
        public Field(Slot slot, boolean nullable) {
            this(slot, slot.width, nullable);
        }
    }

    private final long version;
    private final Field[] fields;
    private final int[] offsets;
    private final int[] nullBits;
    private final int bitmapOffset;
    private final int fixedLength;

    public RowLayout(long version, List<Field> fields) {
        this.version = version;
        this.fields = fields.toArray(Field[]::new);
        this.offsets = new int[fields.size()];
        this.nullBits = new int[fields.size()];
        this.bitmapOffset = 1 + versionLength(version);
        int nullable = 0;
        for (int i = 0; i < nullBits.length; i++) {
            nullBits[i] = this.fields[i].nullable() ? nullable++ : -1;
        }
        int at = bitmapOffset + (nullable + 7) / 8;
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = at;
            at += this.fields[i].width();
        }
        this.fixedLength = at;
    }

    /** From two bytes on, NebulaGraph moves to the next length one version early. */
    private static int versionLength(long version) {
        if (version <= 0xff) {
            return version == 0 ? 0 : 1;
        }
        return (Long.SIZE - Long.numberOfLeadingZeros(version + 1) + 7) / 8;
    }

    /** The schema version that a row was written with. */
    public static long versionOf(byte[] row) {
        if (row.length <= TIME_LENGTH || (row[0] & 0x18) != V2) {
            throw new StorageException("A stored row is damaged: it is not in the Row V2 format");
        }
        long version = 0;
        for (int i = row[0] & 7; i > 0; i--) {
            version = version << 8 | (row[i] & 0xff);
        }
        return version;
    }

    /** Microseconds since the epoch. */
    public static long writeTime(byte[] row) {
        return Bytes.longLittle(row, row.length - TIME_LENGTH);
    }

    public static void setWriteTime(byte[] row, long micros) {
        Bytes.setLongLittle(row, row.length - TIME_LENGTH, micros);
    }

    public int fieldCount() {
        return fields.length;
    }

    public boolean isNull(byte[] row, int field) {
        int bit = nullBits[field];
        return bit >= 0 && (row[bitmapOffset + (bit >> 3)] & (0x80 >> (bit & 7))) != 0;
    }

    /** Where a field's slot starts. */
    public int offset(int field) {
        return offsets[field];
    }

    /** A field that is not null: a boxed number or boolean, or the bytes of any other slot. */
    public Object read(byte[] row, int field) {
        int at = offsets[field];
        return switch (fields[field].slot()) {
            case BOOL -> row[at] != 0;
            case INT8 -> row[at];
            case INT16 -> Bytes.shortLittle(row, at);
            case INT32 -> Bytes.intLittle(row, at);
            case INT64 -> Bytes.longLittle(row, at);
            case FLOAT -> Float.intBitsToFloat(Bytes.intLittle(row, at));
            case DOUBLE -> Double.longBitsToDouble(Bytes.longLittle(row, at));
            case STRING -> {
                int from = variableOffset(row, field);
                yield Arrays.copyOfRange(row, from, from + variableLength(row, field));
            }
            case FIXED_STRING -> {
                int end = at;
                while (end < at + fields[field].width() && row[end] != 0) {
                    end++;
                }
                yield Arrays.copyOfRange(row, at, end);
            }
            case RAW -> Arrays.copyOfRange(row, at, at + fields[field].width());
        };
    }

    int variableOffset(byte[] row, int field) {
        int from = Bytes.intLittle(row, offsets[field]);
        int length = variableLength(row, field);
        if (from < 0 || length < 0 || length > row.length - TIME_LENGTH - from) {
            throw new StorageException("A stored row is damaged: field " + field + " points past its end");
        }
        return from;
    }

    int variableLength(byte[] row, int field) {
        return Bytes.intLittle(row, offsets[field] + 4);
    }

    /** Takes values as {@link #read} gives them, one a field; more are ignored. */
    public byte[] encode(@Nullable Object[] values, long writeTime) {
        int length = fixedLength + TIME_LENGTH;
        for (int i = 0; i < fields.length; i++) {
            if (fields[i].slot() == Slot.STRING && values[i] instanceof byte[] bytes) {
                length = Math.addExact(length, bytes.length);
            }
        }
        byte[] row = new byte[length];
        row[0] = (byte) (V2 + bitmapOffset - 1);
        for (int i = 1; i < bitmapOffset; i++) {
            row[i] = (byte) (version >>> (8 * (i - 1)));
        }
        int end = fixedLength;
        for (int i = 0; i < fields.length; i++) {
            Object value = values[i];
            if (value != null) {
                end = write(row, i, value, end);
            } else if (nullBits[i] >= 0) {
                row[bitmapOffset + (nullBits[i] >> 3)] |= (byte) (0x80 >> (nullBits[i] & 7));
            } else {
                throw new IllegalArgumentException("Field " + i + " cannot be null");
            }
        }
        setWriteTime(row, writeTime);
        return row;
    }

    private int write(byte[] row, int field, Object value, int end) {
        int at = offsets[field];
        switch (fields[field].slot()) {
            case BOOL -> row[at] = (byte) ((Boolean) value ? 1 : 0);
            case INT8 -> row[at] = (Byte) value;
            case INT16 -> Bytes.setShortLittle(row, at, (Short) value);
            case INT32 -> Bytes.setIntLittle(row, at, (Integer) value);
            case INT64 -> Bytes.setLongLittle(row, at, (Long) value);
            case FLOAT -> Bytes.setIntLittle(row, at, Float.floatToRawIntBits((Float) value));
            case DOUBLE -> Bytes.setLongLittle(row, at, Double.doubleToRawLongBits((Double) value));
            case STRING -> {
                byte[] bytes = (byte[]) value;
                Bytes.setIntLittle(row, at, end);
                Bytes.setIntLittle(row, at + 4, bytes.length);
                System.arraycopy(bytes, 0, row, end, bytes.length);
                return end + bytes.length;
            }
            case FIXED_STRING, RAW -> {
                byte[] bytes = (byte[]) value;
                if (bytes.length > fields[field].width()) {
                    throw new IllegalArgumentException("Field " + field + " holds " + fields[field].width() + " bytes");
                }
                System.arraycopy(bytes, 0, row, at, bytes.length);
            }
        }
        return end;
    }
}
