package io.cairngraph.process.algorithm.kernel;

import java.util.Arrays;

/** Vertices by distance, nearest first. A vertex that comes nearer is added again, and the caller skips the old entry. */
public final class DistanceHeap {
    private double[] distances = new double[16];
    private int[] vertices = new int[16];
    private int size;

    public int size() {
        return size;
    }

    /** Infinite if the heap is empty. */
    public double nearest() {
        return size == 0 ? Double.POSITIVE_INFINITY : distances[0];
    }

    public void add(int vertex, double distance) {
        if (size == vertices.length) {
            distances = Arrays.copyOf(distances, size + (size >> 1));
            vertices = Arrays.copyOf(vertices, distances.length);
        }
        int at = size++;
        for (; at > 0 && distances[(at - 1) / 2] > distance; at = (at - 1) / 2) {
            put(at, vertices[(at - 1) / 2], distances[(at - 1) / 2]);
        }
        put(at, vertex, distance);
    }

    public int take() {
        int nearest = vertices[0];
        double last = distances[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += distances[child + 1] < distances[child] ? 1 : 0;
            if (distances[child] >= last) {
                break;
            }
            put(at, vertices[child], distances[child]);
            at = child;
        }
        put(at, vertices[size], last);
        return nearest;
    }

    private void put(int at, int vertex, double distance) {
        vertices[at] = vertex;
        distances[at] = distance;
    }
}
