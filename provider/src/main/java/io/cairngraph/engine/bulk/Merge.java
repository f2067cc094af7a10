package io.cairngraph.engine.bulk;

import java.util.List;

/** Merges one key range of several runs through a tree of losers. Of the writes to one key only the last comes out. */
final class Merge {
    private final Run.Cursor[] cursors;
    /** The winner, then the loser of each match. */
    private final int[] tree;

    private Merge(List<Run> runs, byte[] from) {
        cursors = runs.stream().map(run -> run.new Cursor(from)).toArray(Run.Cursor[]::new);
        tree = new int[cursors.length];
        tree[0] = play(1);
    }

    /** @param runs oldest first, and at least one */
    static void of(List<Run> runs, byte[] from, byte[] to, SortedWrites out) {
        new Merge(runs, from).copy(to, out);
    }

    private void copy(byte[] to, SortedWrites out) {
        // A write is held back until the next key shows that nothing replaces it.
        byte[] key = new byte[64];
        byte[] value = new byte[64];
        int keyLength = -1;
        int valueLength = 0;
        for (Run.Cursor next = cursors[tree[0]]; !next.ended; next = advance()) {
            if (keyLength >= 0 && next.compareTo(key, keyLength) != 0) {
                out.add(key, 0, keyLength, value, 0, valueLength);
            }
            if (next.compareTo(to, to.length) >= 0) {
                return;
            }
            keyLength = next.keyLength;
            valueLength = next.valueLength;
            key = Run.withRoom(key, keyLength);
            value = Run.withRoom(value, valueLength);
            System.arraycopy(next.key, 0, key, 0, keyLength);
            System.arraycopy(next.block, next.valueFrom, value, 0, Math.max(0, valueLength));
        }
        if (keyLength >= 0) {
            out.add(key, 0, keyLength, value, 0, valueLength);
        }
    }

    private int play(int node) {
        if (node >= cursors.length) {
            return node - cursors.length;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = precedes(left, right);
        tree[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private Run.Cursor advance() {
        int winner = tree[0];
        cursors[winner].advance();
        for (int node = (winner + cursors.length) >> 1; node > 0; node >>= 1) {
            int rival = tree[node];
            if (precedes(rival, winner)) {
                tree[node] = winner;
                winner = rival;
            }
        }
        tree[0] = winner;
        return cursors[winner];
    }

    private boolean precedes(int first, int second) {
        Run.Cursor a = cursors[first];
        Run.Cursor b = cursors[second];
        if (a.ended || b.ended) {
            return b.ended;
        }
        int order = a.compareTo(b.key, b.keyLength);
        return order < 0 || (order == 0 && first < second);
    }
}
