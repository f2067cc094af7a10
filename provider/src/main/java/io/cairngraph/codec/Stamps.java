package io.cairngraph.codec;

import java.util.Arrays;

/**
 * The value of an index entry whose label has a TTL: the time that its element's life counts from, so that a scan passes
 * over expired elements without reading them. The generation says under which time key and unit it was written.
 */
public final class Stamps {
    private static final int LENGTH = 12;

    private Stamps() {}

    public static byte[] encode(int generation, long micros) {
        return new Bytes(LENGTH).putIntLittle(generation).putLongLittle(micros).finish();
    }

    /** The time in a value, or {@link Long#MAX_VALUE} if it has none of this generation. */
    public static long time(byte[] value, int generation) {
        return value.length == LENGTH && Bytes.intLittle(value, 0) == generation
                ? Bytes.longLittle(value, 4)
                : Long.MAX_VALUE;
    }

    /** Whether a stored value is the expected one, or is from before a change of TTL and therefore ignored. */
    public static boolean isSound(byte[] stored, byte[] expected) {
        return stored.length == 0
                || (stored.length == LENGTH
                        && (expected.length == 0
                                || Bytes.intLittle(stored, 0) != Bytes.intLittle(expected, 0)
                                || Arrays.equals(stored, expected)));
    }
}
