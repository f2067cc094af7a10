package io.cairngraph.process.query;

/** A source of rows. It writes only slots of its own. */
abstract class Operator {
    /** Moves to the next row; false at the end, and from then on. */
    abstract boolean next();

    /** Goes back to before the first row, and so does its input. */
    abstract void reset();

    /** The total bulk of all rows, instead of reading them. */
    long count(Bulk bulk) {
        long count = 0;
        while (next()) {
            count += bulk.value;
        }
        return count;
    }

    /** One row, whose slots somebody else has filled. */
    static final class Once extends Operator {
        private boolean done;

        @Override
        boolean next() {
            boolean first = !done;
            done = true;
            return first;
        }

        @Override
        void reset() {
            done = false;
        }
    }
}
