package io.cairngraph.catalog;

import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Occurrence;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.util.NumberHelper;
import org.jspecify.annotations.Nullable;

/** Turns ordinals and edge keys into the ids that users see, and back. Every number stays below 2^53, for JavaScript. */
public final class Ids {
    public static final int MAX_TEXT_LENGTH = 4096;

    static final int KEY_BITS = 21;

    private static final int RADIX = 36;
    private static final int ORDINAL_BITS = 33;
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,19}");
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final long base;
    private final String edgePrefix;

    Ids(long base) {
        this.base = base;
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
        return base + ordinal;
    }

    /** The ordinal for which this canonical id would be generated, or -1. */
    public int ordinalOf(Object id) {
        return id instanceof Long number && number >= base && number - base <= Integer.MAX_VALUE
                ? (int) (number - base)
                : -1;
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
        return kind == ElementKind.VERTEX ? ordinalOf(id) >= 0 : edgeOf(id) != null;
    }

    /** A value keeps this id when it moves from the row to an occurrence, since its sequence stays 0. */
    public static long ofProperty(int ordinal, Occurrence property) {
        return property.sequence() != 0
                ? property.sequence()
                : 1L << 52 | (long) ordinal << KEY_BITS | property.keyId();
    }
}
