package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The places from which a step takes its candidates. */
final class Sources {
    private Sources() {}

    /** The same vertices for every row, which may be given anew before each batch. */
    static final class Given implements Candidates.Source {
        private final Supplier<int[]> all;
        private @Nullable Page page;
        private int from;
        private int to;

        /** @param all asked only if none have been given */
        Given(Supplier<int[]> all) {
            this.all = all;
        }

        void give(int[] vertices, int first, int end) {
            page = Page.of(vertices);
            from = first;
            to = end;
        }

        @Override
        public void prepare(Batch rows) {}

        @Override
        public Page open(int row, Candidates into) {
            if (page == null) {
                int[] vertices = all.get();
                give(vertices, 0, vertices.length);
            }
            into.position = from;
            into.end = to;
            return Objects.requireNonNull(page);
        }
    }

    /** The vertices whose value may equal one of the row's. */
    static final class Joined implements Candidates.Source {
        private final Run run;
        private final ValueTable table;
        private final int operand;
        private ValueVector values = new ValueVector(0);

        Joined(Run run, JoinPlan plan, Match match, int variable, Pattern.Comparison join, double runs) {
            boolean isLeft = join.left().variable() == variable;
            String key = (isLeft ? join.left() : join.right()).key();
            this.run = run;
            this.operand = match.operands.indexOf(isLeft ? join.right() : join.left());
            this.table = plan.shared(
                    List.of(variable, key),
                    () -> new ValueTable(
                            plan.pattern.variables().get(variable),
                            key,
                            plan.estimates.scanned(variable),
                            runs,
                            own -> plan.vertices(own, variable)));
        }

        @Override
        public void prepare(Batch rows) {
            values = rows.values(operand);
        }

        @Override
        public Page open(int row, Candidates into) {
            int[] found = table.candidates(run, values.get(row));
            into.position = 0;
            into.end = found.length;
            return Page.of(found);
        }
    }

    /** The neighbours of one of the row's vertices. */
    static final class Adjacent implements Candidates.Source {
        private static final int LONG_LIST = 256;

        private final Run run;
        final Neighbours list;
        private final int variable;
        private final ListFilter.@Nullable Probe probe;
        private final @Nullable Neighbours backward;
        int[] starts = {};

        /**
         * @param probe the filter of the step, if it is one
         * @param backward the list read from its far end, if the order of the candidates cannot show and they are vertices alone
         */
        Adjacent(
                Run run,
                Neighbours list,
                int variable,
                ListFilter.@Nullable Probe probe,
                @Nullable Neighbours backward) {
            this.run = run;
            this.list = list;
            this.variable = variable;
            this.probe = probe;
            this.backward = backward;
        }

        @Override
        public void prepare(Batch rows) {
            starts = rows.vertices(variable);
        }

        @Override
        public void prefetch(int from, int to) {
            if (starts[from] != starts[to - 1]) {
                list.prefetch(starts, from, to);
            }
            if (probe != null && probe.marked[from] != probe.marked[to - 1]) {
                probe.marks.prefetch(probe.marked, from, to);
            }
        }

        @Override
        public Page open(int row, Candidates into) {
            Page page = list.open(starts[row]);
            into.position = list.from;
            into.end = list.to;
            return backward != null && probe != null && run.tuning.isLarge((long) list.to - list.from, LONG_LIST)
                    ? fromMarks(row, probe, backward, page, into)
                    : page;
        }

        /** The last of a run of rows, from one on, whose lists lie in a page that has no entry at all. A scan meets many such. */
        int lastEmpty(int row, int rows, Page page) {
            int last = row;
            if (page.targets().length == 0 && page.offsets().length > 0 && page.lacking() == null) {
                while (last + 1 < rows && (starts[last + 1] ^ starts[row]) < Page.SLOTS) {
                    last++;
                }
            }
            return last;
        }

        /** At a hub, takes the candidates from the other list of the intersection if that is far shorter. */
        private Page fromMarks(int row, ListFilter.Probe other, Neighbours back, Page whole, Candidates into) {
            int[] few = other.marks.neighboursUpTo(
                    other.marked[row], (into.end - into.position) / run.tuning.threshold(Marks.EDGES_TO_A_LIST));
            if (few == null) {
                return whole;
            }
            IntArrayList found = new IntArrayList();
            for (int candidate : few) {
                for (int edges = back.count(candidate, starts[row]); edges > 0; edges--) {
                    found.add(candidate);
                }
            }
            into.position = 0;
            into.end = found.size();
            return Page.of(found.buffer);
        }
    }
}
