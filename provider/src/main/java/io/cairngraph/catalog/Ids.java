package io.cairngraph.catalog;

import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.Sortable;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.tinkerpop.gremlin.util.NumberHelper;
import org.jspecify.annotations.Nullable;

/** Turns ordinals and edge keys into the ids that users see, and back. Every number stays below 2^53, for JavaScript. */
public final class Ids {
    public static final int MAX_TEXT_LENGTH = 4096;

    static final int KEY_BITS = 21;

    /** Vertex ids are drawn from blocks of this size, one after another. */
    static final long BLOCK_SIZE = 1L << 31;

    private static final int RADIX = 36;
    private static final int ORDINAL_BITS = 33;
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,19}");
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final long base;
    private final Extents extents;

    /** The first id of each block that was ever drawn from, ascending. */
    private volatile long[] blocks;

    private final String edgePrefix;

    Ids(long base, Extents extents) {
        this.base = base;
        this.extents = extents;
        this.blocks = new long[] {base};
        this.edgePrefix = "e" + Long.toString(base >>> ORDINAL_BITS, RADIX) + "-";
    }

    /** Far above the numbers that people pick, and below the ids of vertex properties. */
    static long randomBase() {
        return new SecureRandom().nextLong(1L << 10, 1L << 19) << ORDINAL_BITS;
    }

    public static boolean canBeSupplied(@Nullable Object id) {
        return id instanceof String || id instanceof Long || id instanceof Integer || id instanceof UUID;
    }

    /** The form under which equal ids meet: a Long, a String or a UUID. Null if no element can have this id. */
    public static @Nullable Object canonical(@Nullable Object id) {
        if (id instanceof String || id instanceof Long || id instanceof UUID) {
            return id;
        }
        if (id instanceof Number number && NumberHelper.compare(number, number.longValue()) == 0) {
            return number.longValue();
        }
        return null;
    }

    /** The number or UUID that a text spells, which a lookup tries when no element has the text itself as its id. */
    public static @Nullable Object spelledBy(String text) {
        if (NUMBER.matcher(text).matches()) {
            return canonical(new BigInteger(text));
        }
        return UUID_TEXT.matcher(text).matches() ? UUID.fromString(text) : null;
    }

    public long ofVertex(int ordinal) {
        return extents.idOf(ordinal);
    }

    /** Whether the generated ids of vertices are in the order of their ordinals, as they are until an extent is freed. */
    public boolean followOrdinals() {
        return extents.serial() == 0;
    }

    /** The ordinal for which this canonical id is generated, or -1. */
    public int ordinalOf(Object id) {
        return id instanceof Long number && isInABlock(number) ? extents.ordinalOf(number) : -1;
    }

    private boolean isInABlock(long id) {
        return Arrays.binarySearch(blocks, id & -BLOCK_SIZE) >= 0;
    }

    /** Whether it is new. */
    boolean addBlock(long first) {
        boolean isNew = !isInABlock(first);
        if (isNew) {
            blocks = LongStream.concat(Arrays.stream(blocks), LongStream.of(first))
                    .sorted()
                    .toArray();
        }
        return isNew;
    }

    /**
     * The row that starts a block in which no id was ever generated, and no vertex's supplied id lies.
     *
     * @param random otherwise the next one if possible, so that ids go on ascending
     */
    CatalogRow newBlock(Snapshot newest, Keys keys, boolean random) {
        long first = random ? 0 : (extents.nextId() & -BLOCK_SIZE) + BLOCK_SIZE;
        while (first == 0 || first >= 1L << 52 || isInABlock(first) || hasSupplied(newest, keys, first)) {
            first = randomBase() + new SecureRandom().nextInt(4) * BLOCK_SIZE;
        }
        return new CatalogRow(
                CatalogRow.ID_BLOCK,
                (int) (first / BLOCK_SIZE),
                0,
                Map.of("serial", extents.serial() + 1, "nextId", first));
    }

    private static boolean hasSupplied(Snapshot snapshot, Keys keys, long first) {
        return IntStream.rangeClosed(1, keys.partitions())
                .anyMatch(partition -> !snapshot.scan(
                        new KeyRange(idRow(partition, first), idRow(partition, first + BLOCK_SIZE)), entry -> false));
    }

    private static byte[] idRow(int partition, long id) {
        return Keys.item(partition, Keys.VERTEX_ID, 16).put(Sortable.encode(id)).finish();
    }

    public String ofEdge(EdgeKey edge) {
        return edgePrefix
                + Integer.toString(edge.source(), RADIX)
                + '-'
                + Integer.toString(edge.type(), RADIX)
                + '-'
                + Long.toString(edge.rank(), RADIX)
                + '-'
                + Integer.toString(edge.target(), RADIX);
    }

    /** The edge for which this id would be generated. */
    public @Nullable EdgeKey edgeOf(Object id) {
        if (!(id instanceof String text) || !text.startsWith(edgePrefix)) {
            return null;
        }
        String[] parts = text.substring(edgePrefix.length()).split("-", -1);
        try {
            EdgeKey edge = parts.length != 4
                    ? null
                    : new EdgeKey(
                            Integer.parseInt(parts[0], RADIX),
                            Integer.parseInt(parts[1], RADIX),
                            Long.parseLong(parts[2], RADIX),
                            Integer.parseInt(parts[3], RADIX));
            return edge != null && ofEdge(edge).equals(text) ? edge : null;
        } catch (NumberFormatException notOurs) {
            return null;
        }
    }

    /** Whether a supplied id could also be generated here, as happens when a graph's own export is loaded back. */
    public boolean looksGenerated(ElementKind kind, Object id) {
        return kind == ElementKind.VERTEX ? id instanceof Long number && isInABlock(number) : edgeOf(id) != null;
    }

    /**
     * A value keeps this id when it moves from the row to an occurrence, since its sequence stays 0. The key's bits are
     * scrambled by the vertex's lease, unless that has the space's first ids: an ordinal can stand for another vertex after
     * a restore, or once its extent is freed.
     */
    public long ofProperty(long idOffset, int ordinal, Occurrence property) {
        long scramble = ((idOffset - base) * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - KEY_BITS);
        return property.sequence() != 0
                ? property.sequence()
                : 1L << 52 | (long) ordinal << KEY_BITS | (property.keyId() ^ scramble);
    }
}
