package io.cairngraph.process.algorithm.kernel;

import java.util.Arrays;

/** Sums by vertex or community, cleared in the time that it took to fill. Only keys with a positive sum are listed. */
final class Tally {
    private final double[] sums;
    private int[] keys = new int[64];
    private int size;

    Tally(int keyLimit) {
        this.sums = new double[keyLimit];
    }

    void add(int key, double amount) {
        if (sums[key] == 0 && amount > 0) {
            if (size == keys.length) {
                keys = Arrays.copyOf(keys, size + (size >> 1));
            }
            keys[size++] = key;
        }
        sums[key] += amount;
    }

    int size() {
        return size;
    }

    int key(int position) {
        return keys[position];
    }

    double of(int key) {
        return sums[key];
    }

    void clear() {
        for (int i = 0; i < size; i++) {
            sums[keys[i]] = 0;
        }
        size = 0;
    }
}
