package io.cairngraph.ignite.tree;

import io.cairngraph.store.Writes;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A key's new value, or with null its deletion. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record Edit(byte[] key, byte @Nullable [] value) {
    public static Edit of(Writes writes, int position) {
        return new Edit(
                writes.key(position), writes.kind(position) == Writes.Kind.DELETE ? null : writes.value(position));
    }

    /** In ascending order. */
    public static Iterator<Edit> allOf(Writes writes) {
        writes.sort();
        return IntStream.range(0, writes.size()).mapToObj(i -> of(writes, i)).iterator();
    }

    /** Merges ascending sources. Of several edits to one key, the last source's counts. */
    public static Iterator<Edit> merge(List<Iterator<Edit>> sources) {
        record Head(Edit edit, int source) {}
        PriorityQueue<Head> heads = new PriorityQueue<>((first, second) -> {
            int order = Arrays.compareUnsigned(first.edit.key, second.edit.key);
            return order != 0 ? order : Integer.compare(second.source, first.source);
        });
        IntConsumer advance = source -> {
            if (sources.get(source).hasNext()) {
                heads.add(new Head(sources.get(source).next(), source));
            }
        };
        IntStream.range(0, sources.size()).forEach(advance);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return !heads.isEmpty();
            }

            @Override
            public Edit next() {
                Edit winner = heads.element().edit;
                do {
                    advance.accept(heads.remove().source);
                } while (!heads.isEmpty() && Arrays.equals(heads.element().edit.key, winner.key));
                return winner;
            }
        };
    }
}
