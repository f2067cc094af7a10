package io.cairngraph.engine.record;

import io.cairngraph.codec.Occurrence;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A vertex's values that are not in its row, in {@link Occurrence#ORDER}. Immutable, yet appending takes constant time. */
public final class Occurrences extends AbstractList<Occurrence> implements RandomAccess {
    public static final Occurrences NONE = of(List.of());

    private final Occurrence[] items;
    private final int size;
    /** How much of the array is taken. Of the lists that share it, only the first to append may use the next place. */
    private final AtomicInteger taken;

    private Occurrences(Occurrence[] items, int size, AtomicInteger taken) {
        this.items = items;
        this.size = size;
        this.taken = taken;
    }

    /** From a list that is in order. */
    public static Occurrences of(List<Occurrence> sorted) {
        return new Occurrences(sorted.toArray(Occurrence[]::new), sorted.size(), new AtomicInteger(sorted.size()));
    }

    @Override
    public Occurrence get(int index) {
        return items[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
        return size;
    }

    boolean hasKey(int keyId) {
        for (int i = size - 1; i >= 0; i--) {
            if (items[i].keyId() == keyId) {
                return true;
            }
        }
        return false;
    }

    /** The one with the same key and sequence. */
    @Nullable
    Occurrence find(Occurrence probe) {
        int at = Arrays.binarySearch(items, 0, size, probe, Occurrence.ORDER);
        return at < 0 ? null : items[at];
    }

    /** Adds an occurrence, or replaces the one with the same key and sequence. */
    Occurrences with(Occurrence occurrence) {
        int found = Arrays.binarySearch(items, 0, size, occurrence, Occurrence.ORDER);
        int at = found < 0 ? ~found : found;
        if (at == size && size < items.length && taken.compareAndSet(size, size + 1)) {
            items[size] = occurrence;
            return new Occurrences(items, size + 1, taken);
        }
        int newSize = found < 0 ? size + 1 : size;
        Occurrence[] copy = Arrays.copyOf(items, newSize + (newSize >> 1));
        System.arraycopy(items, at, copy, at + newSize - size, size - at);
        copy[at] = occurrence;
        return new Occurrences(copy, newSize, new AtomicInteger(newSize));
    }

    Occurrences without(Occurrence probe) {
        int at = Arrays.binarySearch(items, 0, size, probe, Occurrence.ORDER);
        if (at < 0) {
            return this;
        }
        Occurrence[] copy = Arrays.copyOf(items, size - 1);
        System.arraycopy(items, at + 1, copy, at, size - at - 1);
        return new Occurrences(copy, size - 1, new AtomicInteger(size - 1));
    }

    Occurrences withoutKey(int keyId) {
        return hasKey(keyId) ? without(each -> each.keyId() == keyId) : this;
    }

    Occurrences without(Predicate<Occurrence> unwanted) {
        return stream().anyMatch(unwanted)
                ? of(stream().filter(unwanted.negate()).toList())
                : this;
    }
}
