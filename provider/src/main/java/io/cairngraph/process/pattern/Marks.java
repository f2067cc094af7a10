package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import io.cairngraph.process.row.Run;
import org.jspecify.annotations.Nullable;

/**
 * How many edges lead from one vertex to each other, for closing a cycle: one list is marked, and another probes it. A hub's
 * list is marked only once the probes have cost as much; until then each reads its own list backwards.
 */
final class Marks {
    /** Opening a list costs about as much as marking so many edges. */
    static final int EDGES_TO_A_LIST = 32;

    private static final byte[] NONE = {};

    private final Run run;
    private final Neighbours list;
    private final Neighbours backward;

    /** By ordinal, once so many probes are expected that it pays; otherwise empty. What does not fit is among the others. */
    private final byte[] counts;

    private final IntIntHashMap others = new IntIntHashMap();
    private int[] marked = {};
    private int markedSize;
    private int vertex = -1;

    /** What may still be spent on probes before the list is marked; negative once it is. */
    private long credit = -1;

    Marks(Run run, Neighbours list, Neighbours backward, boolean byOrdinal) {
        this.run = run;
        this.list = list;
        this.backward = backward;
        this.counts = byOrdinal ? new byte[run.catalog.ordinals().limit()] : NONE;
    }

    void prefetch(int[] vertices, int from, int to) {
        list.prefetch(vertices, from, to);
    }

    /** Prepares for some probes of a vertex's list. */
    void mark(int other, int probes) {
        if (other != vertex) {
            vertex = other;
            credit = list.degreeUpTo(other, Integer.MAX_VALUE);
        }
        if (credit >= 0) {
            spend((long) probes * run.tuning.threshold(EDGES_TO_A_LIST));
        }
    }

    /** A vertex that has a 0 here has no edge. Of any other only {@link #edgesTo} can tell. */
    byte[] counts() {
        return credit < 0 ? counts : NONE;
    }

    private void spend(long cost) {
        credit -= cost;
        if (credit >= 0) {
            return;
        }
        byte[] all = counts;
        for (int i = 0; i < markedSize; i++) {
            all[marked[i]] = 0;
        }
        if (!others.isEmpty()) {
            others.release();
        }
        int[] targets = list.open(vertex).targets();
        if (all.length > 0 && marked.length < list.to - list.from) {
            marked = new int[2 * (list.to - list.from)];
        }
        int[] own = marked;
        int size = 0;
        for (int at = list.from, end = list.to; at < end; at++) {
            int target = targets[at];
            if (target >= all.length || all[target] == Byte.MAX_VALUE) {
                others.addTo(target, 1);
            } else {
                all[target]++;
                own[size++] = target;
            }
        }
        markedSize = size;
    }

    int edgesTo(int target) {
        if (credit >= 0) {
            spend(backward.degreeUpTo(target, credit) / 2);
            if (credit >= 0) {
                return backward.count(target, vertex);
            }
        }
        if (target >= counts.length) {
            return others.get(target);
        }
        return counts[target] < Byte.MAX_VALUE ? counts[target] : Byte.MAX_VALUE + others.get(target);
    }

    /** The distinct vertices in a vertex's list; null if it has more than so many edges. */
    int @Nullable [] neighboursUpTo(int other, long most) {
        if (list.degreeUpTo(other, most) > most) {
            return null;
        }
        int[] targets = list.open(other).targets();
        IntHashSet distinct = new IntHashSet();
        for (int at = list.from; at < list.to; at++) {
            distinct.add(targets[at]);
        }
        return distinct.toArray();
    }
}
