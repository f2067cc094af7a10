package io.cairngraph.engine.bulk;

import io.cairngraph.store.KeyOrder;
import java.util.List;

/**
 * Merges one key range of several runs through a tree of losers. Of the writes to one key only the last comes out.
 *
 * <p>Matches are played on the sixteen bytes that follow what all keys of the range share, kept in two flat arrays. Only a
 * draw there looks at the keys themselves.
 */
final class RunMerger {
    private final SortedRun.Cursor[] cursors;
    private final byte[] to;
    private final int commonLength;
    private final long[] high;
    private final long[] low;
    /** Whether a cursor's write has lost to a newer one with the same key. A runner-up has always met the winner. */
    private final boolean[] replaced;
    /** The winner, then the loser of each match. */
    private final int[] tree;

    private RunMerger(List<SortedRun> runs, byte[] from, byte[] to) {
        this.cursors = runs.stream().map(run -> run.new Cursor(from)).toArray(SortedRun.Cursor[]::new);
        this.to = to;
        this.commonLength = KeyOrder.shared(from, 0, to, 0, Math.min(from.length, to.length));
        this.high = new long[cursors.length];
        this.low = new long[cursors.length];
        this.replaced = new boolean[cursors.length];
        this.tree = new int[cursors.length];
        tree[0] = play(1);
    }

    /** @param runs oldest first, and at least one */
    static void of(List<SortedRun> runs, byte[] from, byte[] to, SortedWrites out) {
        RunMerger merge = new RunMerger(runs, from, to);
        while (merge.step(out)) {}
    }

    private boolean step(SortedWrites out) {
        int winner = tree[0];
        SortedRun.Cursor cursor = cursors[winner];
        if (cursor.ended) {
            return false;
        }
        if (!replaced[winner]) {
            out.add(cursor.key, 0, cursor.keyLength, cursor.block, cursor.valueFrom, cursor.valueLength);
        }
        cursor.advance();
        enter(winner);
        for (int node = (winner + cursors.length) >> 1; node > 0; node >>= 1) {
            int rival = tree[node];
            if (precedes(rival, winner)) {
                tree[node] = winner;
                winner = rival;
            }
        }
        tree[0] = winner;
        return true;
    }

    private void enter(int index) {
        SortedRun.Cursor cursor = cursors[index];
        cursor.ended = cursor.ended || cursor.compareTo(to, to.length) >= 0;
        int left = cursor.keyLength - commonLength;
        // With the sign flipped, so that they compare as signed numbers.
        high[index] = (cursor.ended ? -1 : KeyOrder.digit(cursor.key, commonLength, left)) ^ Long.MIN_VALUE;
        low[index] = (cursor.ended ? -1 : KeyOrder.digit(cursor.key, commonLength + Long.BYTES, left - Long.BYTES))
                ^ Long.MIN_VALUE;
        replaced[index] = false;
    }

    private int play(int node) {
        if (node >= cursors.length) {
            enter(node - cursors.length);
            return node - cursors.length;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = precedes(left, right);
        tree[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private boolean precedes(int first, int second) {
        if (high[first] != high[second]) {
            return high[first] < high[second];
        }
        return low[first] != low[second] ? low[first] < low[second] : precedesInFull(first, second);
    }

    private boolean precedesInFull(int first, int second) {
        SortedRun.Cursor a = cursors[first];
        SortedRun.Cursor b = cursors[second];
        if (a.ended || b.ended) {
            return b.ended;
        }
        int order = a.compareTo(b.key, b.keyLength);
        if (order == 0) {
            replaced[Math.min(first, second)] = true;
        }
        return order < 0 || (order == 0 && first > second);
    }
}
