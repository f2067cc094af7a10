package io.cairngraph.process.cost;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Sortable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A range of one key's {@link Sortable} bytes. A point holds exactly one value, so a further key can follow it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
record Span(byte[] from, byte[] to, boolean isPoint) {
    /** Every value, but not the mark of an absent one. */
    static final List<Span> ANY = List.of(new Span(new byte[] {Sortable.ABSENT + 1}, new byte[] {-1}, false));

    static Span point(byte[] value) {
        return new Span(value, Bytes.after(value), true);
    }

    /** Sorted and disjoint. */
    static List<Span> union(List<Span> spans) {
        List<Span> sorted = new ArrayList<>(spans);
        sorted.sort((first, second) -> Arrays.compareUnsigned(first.from, second.from));
        List<Span> merged = new ArrayList<>();
        for (Span span : sorted) {
            Span last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last == null || Arrays.compareUnsigned(last.to, span.from) <= 0) {
                merged.add(span);
            } else if (!(last.isPoint && span.isPoint)) {
                merged.set(merged.size() - 1, new Span(last.from, greater(last.to, span.to), false));
            }
        }
        return merged;
    }

    /** Of two lists that are sorted and disjoint. */
    static List<Span> intersection(List<Span> first, List<Span> second) {
        List<Span> common = new ArrayList<>();
        int i = 0;
        int j = 0;
        while (i < first.size() && j < second.size()) {
            Span left = first.get(i);
            Span right = second.get(j);
            boolean leftEndsFirst = Arrays.compareUnsigned(left.to, right.to) <= 0;
            byte[] from = greater(left.from, right.from);
            byte[] to = leftEndsFirst ? left.to : right.to;
            if (Arrays.compareUnsigned(from, to) < 0) {
                common.add(left.isPoint ? left : right.isPoint ? right : new Span(from, to, false));
            }
            i += leftEndsFirst ? 1 : 0;
            j += leftEndsFirst ? 0 : 1;
        }
        return common;
    }

    private static byte[] greater(byte[] first, byte[] second) {
        return Arrays.compareUnsigned(first, second) >= 0 ? first : second;
    }
}
