package io.cairngraph.process.algorithm.kernel;

import java.util.Arrays;

/**
 * The neighbours of a range of vertices, laid out for adding up one value of each again and again. A loop over a short
 * list spends most of its time on the branch that ends it. So the vertices are ordered by degree, and all of their first
 * neighbours come first, then all second ones, and so on. Each sum is still added in the order of its list.
 */
final class Diagonals {
    /** A longer list is read where it is. */
    private static final int LONGEST = 48;

    private final Neighbours neighbours;

    /** By falling degree. */
    private final int[] vertices;

    private final int longLists;

    /** For each diagonal, the end in {@link #vertices} of those that have a neighbour in it. */
    private final int[] ends = new int[LONGEST + 2];

    private final int[] entries;

    Diagonals(Neighbours neighbours, int from, int to) {
        this.neighbours = neighbours;
        this.vertices = new int[to - from];
        int[] places = new int[LONGEST + 2];
        for (int vertex = from; vertex < to; vertex++) {
            places[Math.min(LONGEST + 1, neighbours.degree(vertex))]++;
        }
        for (int degree = LONGEST + 1, above = 0; degree >= 0; degree--) {
            ends[degree] = above;
            above += places[degree];
            places[degree] = ends[degree];
        }
        this.longLists = ends[LONGEST];
        int[] starts = new int[LONGEST + 1];
        for (int diagonal = 0; diagonal < LONGEST; diagonal++) {
            starts[diagonal + 1] = starts[diagonal] + ends[diagonal] - longLists;
        }
        this.entries = new int[starts[LONGEST]];
        for (int vertex = from; vertex < to; vertex++) {
            int degree = neighbours.degree(vertex);
            int place = places[Math.min(LONGEST + 1, degree)]++;
            vertices[place] = vertex;
            if (degree <= LONGEST) {
                for (int diagonal = 0, at = neighbours.from(vertex); diagonal < degree; diagonal++) {
                    entries[starts[diagonal] + place - longLists] = neighbours.targets[at + diagonal];
                }
            }
        }
    }

    /** Gives each vertex of the range the sum of its neighbours' values. The scratch array is as long as the range. */
    void sum(double[] values, double[] sums, double[] scratch) {
        int[] targets = neighbours.targets;
        for (int place = 0; place < longLists; place++) {
            double sum = 0;
            for (int at = neighbours.from(vertices[place]), end = neighbours.to(vertices[place]); at < end; at++) {
                sum += values[targets[at]];
            }
            scratch[place] = sum;
        }
        Arrays.fill(scratch, longLists, vertices.length, 0);
        for (int diagonal = 0, offset = -longLists; ends[diagonal] > longLists; diagonal++) {
            add(values, offset, ends[diagonal], scratch);
            offset += ends[diagonal] - longLists;
        }
        for (int place = 0; place < vertices.length; place++) {
            sums[vertices[place]] = scratch[place];
        }
    }

    private void add(double[] values, int offset, int end, double[] scratch) {
        int[] sources = entries;
        for (int place = longLists; place < end; place++) {
            scratch[place] += values[sources[offset + place]];
        }
    }
}
