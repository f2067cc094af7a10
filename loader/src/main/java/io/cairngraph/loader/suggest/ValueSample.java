package io.cairngraph.loader.suggest;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.cursors.LongCursor;
import io.cairngraph.codec.Bytes;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.table.Row;
import java.nio.charset.StandardCharsets;
import org.apache.commons.lang3.StringUtils;

/**
 * The distinct values of a column, as hashes: all of them up to a limit, and past it an even sample, chosen by hash so
 * that a value which comes again is chosen again.
 */
final class ValueSample {
    private static final int MOST = 1 << 16;
    private static final int TELLING = 20;

    private LongHashSet hashes = new LongHashSet();
    private long mask;
    private boolean repeats;

    /** The same for 5, "5" and "5.0". */
    static long hash(Row row, int cell) {
        long number = row.printedLong(cell);
        if (number == Row.NOT_A_NUMBER) {
            String text = row.text(cell);
            String whole = StringUtils.removeEnd(text, ".0");
            if (!TextType.isPrintedLong(whole)) {
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                return BitMixer.mix64(Bytes.hash(bytes, 0, bytes.length) ^ 0x5bd1e9955bd1e995L);
            }
            number = Long.parseLong(whole);
        }
        return BitMixer.mix64(number);
    }

    void add(long hash) {
        if ((hash & mask) != 0) {
            return;
        }
        repeats |= !hashes.add(hash);
        if (hashes.size() > MOST) {
            mask = mask << 1 | 1;
            LongHashSet kept = new LongHashSet(MOST);
            for (LongCursor each : hashes) {
                if ((each.value & mask) == 0) {
                    kept.add(each.value);
                }
            }
            hashes = kept;
        }
    }

    boolean repeats() {
        return repeats;
    }

    boolean isWhole() {
        return mask == 0;
    }

    int size() {
        return hashes.size();
    }

    boolean contains(long hash) {
        return hashes.contains(hash);
    }

    /** Whether so many of its values would be in the other's sample, and are not, that they can have few in common. */
    boolean isFarFrom(ValueSample other) {
        int missed = 0;
        for (LongCursor each : hashes) {
            if ((each.value & other.mask) == 0) {
                if (other.contains(each.value)) {
                    return false;
                }
                missed++;
            }
        }
        return missed >= TELLING;
    }

    /** Adds to {@code found} those of its values that the other has too. */
    void findIn(ValueSample other, LongHashSet found) {
        for (LongCursor each : hashes) {
            if (other.contains(each.value)) {
                found.add(each.value);
            }
        }
    }
}
