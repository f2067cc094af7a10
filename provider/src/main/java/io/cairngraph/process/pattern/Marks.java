package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import io.cairngraph.process.row.Run;

/** How many edges lead from one vertex to each other, for closing a cycle: one list is marked, and another probes it. */
final class Marks {
    private final Run run;
    private final Neighbours list;
    private final IntArrayList marked = new IntArrayList();
    private final IntIntHashMap few = new IntIntHashMap();

    /** By ordinal, once so many probes are expected that it pays; otherwise empty. */
    int[] counts = {};

    private int vertex = -1;

    Marks(Run run, Neighbours list, boolean byOrdinal) {
        this.run = run;
        this.list = list;
        if (byOrdinal) {
            run.new Holding().reach(4L * run.catalog.ordinals().limit());
            counts = new int[run.catalog.ordinals().limit()];
        }
    }

    void mark(int other) {
        if (other == vertex) {
            return;
        }
        vertex = other;
        for (int i = 0; i < marked.size(); i++) {
            counts[marked.get(i)] = 0;
        }
        marked.elementsCount = 0;
        if (!few.isEmpty()) {
            few.release();
        }
        list.read(other);
        for (int at = list.from; at < list.to; at++) {
            int target = list.targets[at];
            if (target >= counts.length) {
                few.addTo(target, 1);
            } else if (counts[target]++ == 0) {
                marked.add(target);
            }
        }
        run.tick();
    }

    int edgesTo(int target) {
        return target < counts.length ? counts[target] : few.get(target);
    }
}
