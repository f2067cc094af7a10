package io.cairngraph.process.row;

/**
 * A source of rows. It writes only slots of its own, and reads nothing before it is asked, unless it must see a whole
 * batch. Like TinkerPop's steps it keeps its state at the end of its input, and goes on if more comes, as in a loop.
 */
public abstract class Operator {
    /** Moves to the next row; false if there is none for now. */
    public abstract boolean next();

    /** Forgets all rows, and so does its input. */
    public abstract void reset();

    /** Reads rows that are nothing but a vertex, as many as fit or are left, and returns their number. */
    public int nextVertices(Slot vertex, int[] into) {
        int size = 0;
        while (size < into.length && next()) {
            into[size++] = vertex.vertex;
        }
        return size;
    }

    /** The total bulk of all rows, instead of reading them. */
    public long count(Bulk bulk) {
        return countRows(bulk);
    }

    protected long countRows(Bulk bulk) {
        long count = 0;
        while (next()) {
            count = Bulk.add(count, bulk.value);
        }
        return count;
    }

    /** One row after each reset, whose slots somebody else has filled. */
    public static final class Once extends Operator {
        private boolean done;

        @Override
        public boolean next() {
            boolean first = !done;
            done = true;
            return first;
        }

        @Override
        public void reset() {
            done = false;
        }
    }
}
