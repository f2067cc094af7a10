package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Sortable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NumberTable} whose keys may also be bytes, or the canonical ids of elements. Most ids that are text are a
 * prefix and a number, as person:42 and e42 are. Each of the first prefixes has a table of numbers, which is far smaller
 * and faster than one of text.
 */
final class KeyTable {
    private static final int MOST_PREFIXES = 64;
    private static final int MOST_DIGITS = 18;

    private record Prefixed(String prefix, NumberTable numbers) {}

    private final Scratch scratch;
    private final List<Prefixed> prefixed = new ArrayList<>();
    private final NumberTable numbers;
    private final NumberTable positionsByHash;
    private final RecordLog entries;

    KeyTable(Scratch scratch) {
        this.scratch = scratch;
        this.numbers = new NumberTable(scratch);
        this.positionsByHash = new NumberTable(scratch);
        this.entries = new RecordLog(scratch);
    }

    long getId(Object id) {
        if (id instanceof Long number) {
            return numbers.get(number);
        }
        if (id instanceof String text) {
            int start = startOfNumber(text);
            NumberTable table = start < 0 ? null : tableOf(text, start);
            if (table != null) {
                return table.get(Long.parseLong(text, start, text.length(), 10));
            }
        }
        return entries.isEmpty() ? NumberTable.ABSENT : get(Sortable.encode(id));
    }

    void putId(Object id, long value) {
        if (id instanceof Long number) {
            numbers.put(number, value);
            return;
        }
        int start = id instanceof String text ? startOfNumber(text) : -1;
        NumberTable table = start < 0 ? null : tableOf((String) id, start);
        if (start >= 0 && table == null && prefixed.size() < MOST_PREFIXES) {
            table = new NumberTable(scratch);
            prefixed.add(new Prefixed(((String) id).substring(0, start), table));
        }
        if (table == null) {
            put(Sortable.encode(id), value);
        } else {
            table.put(Long.parseLong((String) id, start, ((String) id).length(), 10), value);
        }
    }

    /** Negative unless the id ends in a number without leading zeros, after a word or after its first colon. */
    private static int startOfNumber(String id) {
        int start = id.length();
        while (start > 0 && isDigit(id.charAt(start - 1))) {
            start--;
        }
        int digits = id.length() - start;
        if (digits == 0 || digits > MOST_DIGITS || (digits > 1 && id.charAt(start) == '0')) {
            return -1;
        }
        // A prefix with a number of its own, as in a UUID, would be one of countless.
        if (id.indexOf(':') != start - 1) {
            for (int at = 0; at < start; at++) {
                if (isDigit(id.charAt(at))) {
                    return -1;
                }
            }
        }
        return start;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private @Nullable NumberTable tableOf(String id, int prefixLength) {
        for (int i = 0; i < prefixed.size(); i++) {
            String prefix = prefixed.get(i).prefix();
            if (prefix.length() == prefixLength && id.startsWith(prefix)) {
                return prefixed.get(i).numbers();
            }
        }
        return null;
    }

    /** Keys whose hashes collide take the hashes that follow. */
    long get(byte[] key) {
        for (long hash = Bytes.hash(key, 0, key.length); ; hash++) {
            long position = positionsByHash.get(hash);
            if (position == NumberTable.ABSENT) {
                return NumberTable.ABSENT;
            }
            if (Arrays.equals(entries.bytes(position), key)) {
                return entries.number(position);
            }
        }
    }

    void put(byte[] key, long value) {
        for (long hash = Bytes.hash(key, 0, key.length); ; hash++) {
            long position = positionsByHash.get(hash);
            if (position == NumberTable.ABSENT) {
                positionsByHash.put(hash, entries.append(value, key));
                return;
            }
            if (Arrays.equals(entries.bytes(position), key)) {
                entries.setNumber(position, value);
                return;
            }
        }
    }
}
