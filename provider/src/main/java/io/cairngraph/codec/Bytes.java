package io.cairngraph.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/** A growing byte buffer, and reads and writes of fixed-width numbers in both byte orders. */
public final class Bytes {
    public static final byte[] EMPTY = {};

    private static final VarHandle SHORT_LITTLE = view(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT_LITTLE = view(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG_LITTLE = view(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT_BIG = view(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG_BIG = view(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] array;
    private int size;

    public Bytes(int capacity) {
        array = new byte[capacity];
    }

    private static VarHandle view(Class<?> type, ByteOrder order) {
        return MethodHandles.byteArrayViewVarHandle(type, order);
    }

    public static short shortLittle(byte[] bytes, int at) {
        return (short) SHORT_LITTLE.get(bytes, at);
    }

    public static int intLittle(byte[] bytes, int at) {
        return (int) INT_LITTLE.get(bytes, at);
    }

    public static long longLittle(byte[] bytes, int at) {
        return (long) LONG_LITTLE.get(bytes, at);
    }

    public static int intBig(byte[] bytes, int at) {
        return (int) INT_BIG.get(bytes, at);
    }

    public static long longBig(byte[] bytes, int at) {
        return (long) LONG_BIG.get(bytes, at);
    }

    public static void setShortLittle(byte[] bytes, int at, short value) {
        SHORT_LITTLE.set(bytes, at, value);
    }

    public static void setIntLittle(byte[] bytes, int at, int value) {
        INT_LITTLE.set(bytes, at, value);
    }

    public static void setLongLittle(byte[] bytes, int at, long value) {
        LONG_LITTLE.set(bytes, at, value);
    }

    /** The first key that sorts after every key starting with {@code prefix}. */
    public static byte[] after(byte[] prefix) {
        for (int i = prefix.length - 1; i >= 0; i--) {
            if (prefix[i] != (byte) 0xff) {
                byte[] next = Arrays.copyOf(prefix, i + 1);
                next[i]++;
                return next;
            }
        }
        throw new IllegalArgumentException(
                "Nothing sorts after " + HexFormat.of().formatHex(prefix));
    }

    public static byte[] join(byte[] first, byte[] second) {
        byte[] joined = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, joined, first.length, second.length);
        return joined;
    }

    /** A well-mixed 64-bit hash. It is never stored. */
    public static long hash(byte[] bytes, int from, int to) {
        long hash = 0xcbf29ce484222325L;
        for (int i = from; i < to; i++) {
            hash = (hash ^ (bytes[i] & 0xff)) * 0x9e3779b97f4a7c15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }

    public Bytes put(int value) {
        int at = reserve(1);
        array[at] = (byte) value;
        return this;
    }

    public Bytes put(byte[] bytes) {
        return put(bytes, 0, bytes.length);
    }

    public Bytes put(byte[] bytes, int from, int length) {
        int at = reserve(length);
        System.arraycopy(bytes, from, array, at, length);
        return this;
    }

    public Bytes putIntLittle(int value) {
        int at = reserve(4);
        INT_LITTLE.set(array, at, value);
        return this;
    }

    public Bytes putLongLittle(long value) {
        int at = reserve(8);
        LONG_LITTLE.set(array, at, value);
        return this;
    }

    public Bytes putIntBig(int value) {
        int at = reserve(4);
        INT_BIG.set(array, at, value);
        return this;
    }

    public Bytes putLongBig(long value) {
        int at = reserve(8);
        LONG_BIG.set(array, at, value);
        return this;
    }

    /** Big-endian with the sign flipped, so that byte order is numeric order. */
    public Bytes putSortable(long value) {
        return putLongBig(value ^ Long.MIN_VALUE);
    }

    /** Keeps the buffer. */
    public void clear() {
        size = 0;
    }

    public int size() {
        return size;
    }

    /** The live buffer: its first {@link #size} bytes count, until the next write. */
    public byte[] array() {
        return array;
    }

    /** The bytes written. Write nothing more afterwards: an exactly full buffer is handed over, not copied. */
    public byte[] finish() {
        return size == array.length ? array : Arrays.copyOf(array, size);
    }

    private int reserve(int length) {
        int at = size;
        size = Math.addExact(at, length);
        if (size > array.length) {
            array = Arrays.copyOf(array, Math.max(size, array.length + (array.length >> 1) + 32));
        }
        return at;
    }
}
