package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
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

    private final Run run;
    private final Neighbours list;
    private final Neighbours backward;
    private final IntArrayList marked = new IntArrayList();
    private final IntIntHashMap few = new IntIntHashMap();

    /** By ordinal, once so many probes are expected that it pays; otherwise empty. */
    int[] counts = {};

    private int vertex = -1;

    /** What may still be spent on probes before the list is marked; negative once it is. */
    private long credit = -1;

    Marks(Run run, Neighbours list, Neighbours backward, boolean byOrdinal) {
        this.run = run;
        this.list = list;
        this.backward = backward;
        if (byOrdinal) {
            run.new Holding().reach(4L * run.catalog.ordinals().limit());
            counts = new int[run.catalog.ordinals().limit()];
        }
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

    /** Whether {@link #counts} are those of the present vertex. */
    boolean isMarked() {
        return credit < 0;
    }

    private void spend(long cost) {
        credit -= cost;
        if (credit >= 0) {
            return;
        }
        int[] all = counts;
        for (int i = 0; i < marked.elementsCount; i++) {
            all[marked.buffer[i]] = 0;
        }
        marked.elementsCount = 0;
        if (!few.isEmpty()) {
            few.release();
        }
        list.read(vertex);
        int[] targets = list.targets;
        for (int at = list.from, end = list.to; at < end; at++) {
            int target = targets[at];
            if (target >= all.length) {
                few.addTo(target, 1);
            } else if (all[target]++ == 0) {
                marked.add(target);
            }
        }
    }

    int edgesTo(int target) {
        if (credit >= 0) {
            spend(backward.degreeUpTo(target, credit) / 2);
            if (credit >= 0) {
                return backward.count(target, vertex);
            }
        }
        return target < counts.length ? counts[target] : few.get(target);
    }

    /** The distinct vertices in a vertex's list; null if it has more than so many edges. */
    int @Nullable [] neighboursUpTo(int other, long most) {
        if (list.degreeUpTo(other, most) > most) {
            return null;
        }
        list.read(other);
        IntHashSet distinct = new IntHashSet();
        for (int at = list.from; at < list.to; at++) {
            distinct.add(list.targets[at]);
        }
        return distinct.toArray();
    }
}
