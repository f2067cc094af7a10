package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.IntIntHashMap;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * New edges in the order of their ranks, which come out as both of their copies in key order. Each is held once, and
 * without its keys. Since the ranks are in order already, a stable sort by type, vertex and partition is all it takes.
 */
final class EdgeBuffer {
    private static final int SOURCE = 0;
    private static final int TARGET = 4;
    private static final int TYPE = 8;
    private static final int ROW_LENGTH = 12;
    private static final int RANK = 16;
    private static final int ROW = 24;

    private static final int DIGIT_BITS = 11;
    private static final int FETCHED_AT_ONCE = 64;

    private final Keys keys;
    private final int capacity;
    private final IntIntHashMap countsByType = new IntIntHashMap();
    private byte[] data = Bytes.EMPTY;
    private int bytes;
    private int size;
    private int vertexBits;
    private long lastRank = -1;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the reads.
    private int fetched;

    EdgeBuffer(Keys keys, int capacity) {
        this.keys = keys;
        this.capacity = capacity;
    }

    boolean follows(long rank) {
        return rank > lastRank;
    }

    /** The edge's rank must {@link #follows follow}. */
    void add(EdgeKey edge, byte[] row) {
        int end = Math.addExact(bytes, ROW + row.length);
        if (end > data.length) {
            data = Arrays.copyOf(data, Math.max(end + (1 << 16), (int) Math.min(capacity, 16L * data.length)));
        }
        Bytes.setIntLittle(data, bytes + SOURCE, edge.source());
        Bytes.setIntLittle(data, bytes + TARGET, edge.target());
        Bytes.setIntLittle(data, bytes + TYPE, edge.type());
        Bytes.setIntLittle(data, bytes + ROW_LENGTH, row.length);
        Bytes.setLongLittle(data, bytes + RANK, edge.rank());
        System.arraycopy(row, 0, data, bytes + ROW, row.length);
        bytes = end;
        size++;
        vertexBits |= edge.source() | edge.target();
        lastRank = edge.rank();
        countsByType.addTo(edge.type(), 1);
    }

    boolean isFull() {
        return bytes >= capacity - (capacity >> 5);
    }

    /** A copy is one number: its vertex, the offset of its edge, and a last bit that is set at the edge's target. */
    void drainTo(SortedWrites out) {
        long[] copies = copiesByType();
        long[] spare = new long[copies.length];
        for (int shift = 0; shift < Integer.SIZE && vertexBits >>> shift != 0; shift += DIGIT_BITS) {
            long[] sorted = sortByDigit(copies, spare, Integer.SIZE + shift);
            spare = copies;
            copies = sorted;
        }
        if (keys.partitions() > 1) {
            copies = sortByPartition(copies, spare);
        }
        for (int from = 0; from < copies.length; from += FETCHED_AT_ONCE) {
            handOver(out, copies, from, Math.min(copies.length, from + FETCHED_AT_ONCE));
        }
    }

    private long[] copiesByType() {
        IntIntHashMap places = new IntIntHashMap();
        int start = 0;
        IntStream signedTypes = Arrays.stream(countsByType.keys().toArray()).flatMap(type -> IntStream.of(type, -type));
        for (int type : inKeyOrder(signedTypes, signed -> keys.edgePrefix(0, signed))) {
            places.put(type, start);
            start += countsByType.get(Math.abs(type));
        }
        long[] copies = new long[2 * size];
        for (int at = 0; at < bytes; at += ROW + Bytes.intLittle(data, at + ROW_LENGTH)) {
            int type = Bytes.intLittle(data, at + TYPE);
            copies[places.addTo(type, 1) - 1] = (long) Bytes.intLittle(data, at + SOURCE) << 32 | (long) at << 1;
            copies[places.addTo(-type, 1) - 1] = (long) Bytes.intLittle(data, at + TARGET) << 32 | (long) at << 1 | 1;
        }
        return copies;
    }

    private static int[] inKeyOrder(IntStream numbers, IntFunction<byte[]> keyOf) {
        return numbers.boxed()
                .sorted(Comparator.comparing(keyOf::apply, Arrays::compareUnsigned))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static long[] sortByDigit(long[] copies, long[] into, int shift) {
        int[] places = new int[1 << DIGIT_BITS];
        int mask = places.length - 1;
        for (long copy : copies) {
            places[(int) (copy >>> shift) & mask]++;
        }
        for (int digit = 0, start = 0; digit < places.length; digit++) {
            start += places[digit];
            places[digit] = start - places[digit];
        }
        for (long copy : copies) {
            into[places[(int) (copy >>> shift) & mask]++] = copy;
        }
        return into;
    }

    private long[] sortByPartition(long[] copies, long[] into) {
        int[] places = new int[keys.partitions() + 1];
        for (long copy : copies) {
            places[keys.partitionOf(copy >>> 32)]++;
        }
        int start = 0;
        for (int partition :
                inKeyOrder(IntStream.range(1, places.length), each -> Keys.vertexPrefix(each, Keys.EDGE, 0))) {
            start += places[partition];
            places[partition] = start - places[partition];
        }
        for (long copy : copies) {
            into[places[keys.partitionOf(copy >>> 32)]++] = copy;
        }
        return into;
    }

    private void handOver(SortedWrites out, long[] copies, int from, int to) {
        // Reads that depend on nothing wait for memory side by side.
        int sum = 0;
        for (int i = from; i < to; i++) {
            int at = (int) copies[i] >>> 1;
            sum += data[at] + data[at + ROW + Long.BYTES];
        }
        fetched = sum;
        for (int i = from; i < to; i++) {
            int at = (int) copies[i] >>> 1;
            int atTarget = (int) copies[i] & 1;
            byte[] key = keys.edge(
                    copies[i] >>> 32,
                    Bytes.intLittle(data, at + TYPE) * (1 - 2 * atTarget),
                    Bytes.longLittle(data, at + RANK),
                    Bytes.intLittle(data, at + TARGET - atTarget * (TARGET - SOURCE)));
            out.add(key, 0, key.length, data, at + ROW, Bytes.intLittle(data, at + ROW_LENGTH));
        }
    }
}
