package io.cairngraph.process.pattern;

import org.apache.tinkerpop.gremlin.process.traversal.Compare;

/** The one condition that a step tests while it reads a list, so that the many entries that fail it never become rows. */
sealed interface ListFilter {
    /** Before the lists of a batch's rows are read. */
    void prepare(Batch rows);

    /**
     * Appends the positions of the entries that pass, and where it is not 1 sets their weight.
     *
     * @param row the one whose list it is
     * @return the new number of positions
     */
    int select(int row, Page page, int from, int to, int[] positions, long[] weights, int size);

    /** The entry must be a vertex that is bound. */
    final class Equal implements ListFilter {
        private final int variable;
        private int[] wanted = {};

        Equal(int variable) {
            this.variable = variable;
        }

        @Override
        public void prepare(Batch rows) {
            wanted = rows.vertices(variable);
        }

        @Override
        public int select(int row, Page page, int from, int to, int[] positions, long[] weights, int size) {
            int[] targets = page.targets();
            int vertex = wanted[row];
            int found = size;
            for (int at = from; at < to; at++) {
                if (targets[at] == vertex) {
                    positions[found++] = at;
                }
            }
            return found;
        }
    }

    /** The entry must have an edge with a vertex that is bound, or else be another one. */
    final class Probe implements ListFilter {
        final Marks marks;
        int[] marked = {};
        private final int markedVariable;
        private final boolean countsEdges;
        private final int otherVariable;
        private int[] others = {};

        /** @param otherVariable -1 for none */
        Probe(Marks marks, int markedVariable, boolean countsEdges, int otherVariable) {
            this.marks = marks;
            this.markedVariable = markedVariable;
            this.countsEdges = countsEdges;
            this.otherVariable = otherVariable;
        }

        @Override
        public void prepare(Batch rows) {
            marked = rows.vertices(markedVariable);
            others = otherVariable < 0 ? others : rows.vertices(otherVariable);
        }

        @Override
        public int select(int row, Page page, int from, int to, int[] positions, long[] weights, int size) {
            marks.mark(marked[row], to - from);
            byte[] counts = marks.counts();
            int[] targets = page.targets();
            int other = otherVariable < 0 ? -1 : others[row];
            int found = size;
            for (int at = from; at < to; at++) {
                int target = targets[at];
                if (target >= counts.length || counts[target] != 0 || target == other) {
                    int edges = target == other ? 1 : marks.edgesTo(target);
                    if (edges != 0) {
                        weights[found] = countsEdges ? edges : 1;
                        positions[found++] = at;
                    }
                }
            }
            return found;
        }
    }

    /** The entry's value must compare with one that is bound. */
    final class Range implements ListFilter {
        private final int column;
        private final Compare test;
        private final int operand;
        ValueVector bounds = new ValueVector(0);

        /** The codes that may pass, as the least and how far the greatest lies above it. */
        private long least;

        private long span;

        /** @param test any but {@code neq} */
        Range(int column, Compare test, int operand) {
            this.column = column;
            this.test = test;
            this.operand = operand;
        }

        @Override
        public void prepare(Batch rows) {
            bounds = rows.values(operand);
        }

        /** Returns whether all codes of the range pass. */
        private boolean aim(ValueVector values, int row) {
            long code = bounds.codes[row];
            boolean settles =
                    values.kind.settles(test, bounds.kind) && code != Long.MIN_VALUE && code != Long.MAX_VALUE;
            int strict = values.kind.isExact && (test == Compare.gt || test == Compare.lt) ? 1 : 0;
            least = !settles || test == Compare.lt || test == Compare.lte ? Long.MIN_VALUE : code + strict;
            span = (!settles || test == Compare.gt || test == Compare.gte ? Long.MAX_VALUE : code - strict) - least;
            return settles && values.kind.isExact;
        }

        @Override
        public int select(int row, Page page, int from, int to, int[] positions, long[] weights, int size) {
            ValueVector values = page.values()[column];
            boolean isExact = aim(values, row);
            long[] codes = values.codes;
            long low = least + Long.MIN_VALUE;
            long limit = span + Long.MIN_VALUE;
            int found = size;
            for (int at = from; at < to; at++) {
                positions[found] = at;
                found += codes[at] - low <= limit ? 1 : 0;
            }
            if (isExact) {
                return found;
            }
            int passed = size;
            for (int i = size; i < found; i++) {
                positions[passed] = positions[i];
                passed += values.test(positions[i], test, bounds, row) ? 1 : 0;
            }
            return passed;
        }

        int count(int row, Page page, int from, int to) {
            ValueVector values = page.values()[column];
            boolean isExact = aim(values, row);
            long[] codes = values.codes;
            long low = least + Long.MIN_VALUE;
            long limit = span + Long.MIN_VALUE;
            int count = 0;
            if (isExact) {
                for (int at = from; at < to; at++) {
                    count += codes[at] - low <= limit ? 1 : 0;
                }
                return count;
            }
            for (int at = from; at < to; at++) {
                if (codes[at] - low <= limit && values.test(at, test, bounds, row)) {
                    count++;
                }
            }
            return count;
        }
    }
}
