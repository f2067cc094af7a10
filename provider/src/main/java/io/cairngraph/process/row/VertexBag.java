package io.cairngraph.process.row;

import java.util.Arrays;

/** Ordinals with their total bulks, in the order in which they first came. */
public final class VertexBag {
    private static final int FIRST_CAPACITY = 16;

    private final Run run;
    private final long maxBulk;
    private final Run.Holding holding;
    private int[] vertices = new int[FIRST_CAPACITY];
    private long[] bulks = new long[FIRST_CAPACITY];
    /** Positions plus one: hashed, or by ordinal once that takes little more room. */
    private int[] positions = new int[2 * FIRST_CAPACITY];

    private boolean byOrdinal;
    private int size;

    /** @param maxBulk any larger bulk is as good as this one */
    public VertexBag(Run run, long maxBulk) {
        this.maxBulk = maxBulk;
        this.run = run;
        this.holding = run.new Holding();
    }

    public int size() {
        return size;
    }

    /** By position, up to the size. Never to be written. */
    public int[] vertices() {
        return vertices;
    }

    public int vertex(int position) {
        return vertices[position];
    }

    public long bulk(int position) {
        return bulks[position];
    }

    public long bulkOf(int vertex) {
        int at = find(vertex);
        return positions[at] == 0 ? 0 : bulks[positions[at] - 1];
    }

    public void add(int vertex, long bulk) {
        int at = find(vertex);
        if (positions[at] != 0) {
            bulks[positions[at] - 1] = Bulk.add(bulks[positions[at] - 1], bulk, maxBulk);
            return;
        }
        vertices[size] = vertex;
        bulks[size] = bulk;
        positions[at] = ++size;
        if (size == vertices.length) {
            grow();
        }
    }

    /** Takes time by what it holds, not by how large it has once been. Backward, so that each probe still finds its way. */
    public void clear() {
        while (size > 0) {
            positions[find(vertices[size - 1])] = 0;
            size--;
        }
    }

    /** It is not used again. */
    public void release() {
        holding.release();
    }

    private int find(int vertex) {
        if (byOrdinal) {
            if (vertex >= positions.length) {
                positions = Arrays.copyOf(positions, run.catalog.ordinals().limit());
            }
            return vertex;
        }
        int at = VertexSet.spread(vertex, positions.length);
        while (positions[at] != 0 && vertices[positions[at] - 1] != vertex) {
            at = (at + 1) & (positions.length - 1);
        }
        return at;
    }

    private void grow() {
        int capacity = size * (size < 1 << 16 ? 4 : 2);
        int limit = run.catalog.ordinals().limit();
        holding.reach(12L * capacity + 4L * Math.min(limit, 16L * capacity));
        vertices = Arrays.copyOf(vertices, capacity);
        bulks = Arrays.copyOf(bulks, capacity);
        if (!byOrdinal) {
            byOrdinal = limit <= 16L * capacity;
            positions = new int[byOrdinal ? limit : 2 * capacity];
            for (int position = 0; position < size; position++) {
                int at = find(vertices[position]);
                positions[at] = position + 1;
            }
        }
    }
}
