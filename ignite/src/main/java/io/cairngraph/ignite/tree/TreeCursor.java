package io.cairngraph.ignite.tree;

import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Steps through a range of a tree in one direction, fetching more leaves at a time as it goes on. For one thread. */
public final class TreeCursor {
    private static final int LONGEST_READ_AHEAD = 1 << 20;

    private final Tree tree;
    private final KeyRange range;
    private final boolean ascending;
    private Page leaf = Page.EMPTY;
    private int position;

    /** For an ascending cursor, the first key of the next leaf. */
    private byte @Nullable [] leafEnd;

    private byte @Nullable [] key;
    private Map<PageRef, Page> readAhead = Map.of();
    private int readAheadBytes = 1;

    public TreeCursor(Tree tree, KeyRange range, boolean ascending) {
        this.tree = tree;
        this.range = range;
        this.ascending = ascending;
        seek(ascending ? range.from() : range.to());
    }

    /** Null at the end. */
    public byte @Nullable [] key() {
        return key;
    }

    public byte[] value() {
        return leaf.value(position);
    }

    public void next() {
        position += ascending ? 1 : -1;
        settle();
    }

    /** Ascending, moves to the first key that is not below the target; descending, to the last one that is. */
    public void seek(byte[] target) {
        leaf = tree.pages().get(tree.root());
        leafEnd = null;
        for (int level = tree.root().level(); level > 0; level--) {
            int at = ascending ? leaf.childFor(target) : leaf.find(target) - 1;
            if (at < 0) {
                key = null;
                return;
            }
            if (at + 1 < leaf.size()) {
                leafEnd = leaf.key(at + 1);
            }
            leaf = level == 1 ? leafOf(leaf, at) : tree.pages().get(leaf.child(at));
        }
        position = leaf.find(target) - (ascending ? 0 : 1);
        settle();
    }

    private void settle() {
        key = null;
        if (position >= 0 && position < leaf.size()) {
            if (ascending ? leaf.compare(position, range.to()) < 0 : leaf.compare(position, range.from()) >= 0) {
                key = leaf.key(position);
            }
        } else if (ascending) {
            if (leafEnd != null && Arrays.compareUnsigned(leafEnd, range.to()) < 0) {
                seek(leafEnd);
            }
        } else if (tree.root().level() > 0 && leaf.compare(0, range.from()) > 0) {
            seek(leaf.key(0));
        }
    }

    private Page leafOf(Page parent, int first) {
        PageRef wanted = parent.child(first);
        Page page = readAhead.containsKey(wanted)
                ? readAhead.get(wanted)
                : tree.pages().cached(wanted);
        if (page != null) {
            return page;
        }
        List<PageRef> batch = new ArrayList<>(List.of(wanted));
        int bytes = wanted.size();
        int step = ascending ? 1 : -1;
        for (int at = first + step; bytes < readAheadBytes && reachesIntoRange(parent, at); at += step) {
            batch.add(parent.child(at));
            bytes += parent.child(at).size();
        }
        readAheadBytes = (int) Math.min(LONGEST_READ_AHEAD, 4L * bytes);
        readAhead = tree.pages().getAll(batch);
        return Objects.requireNonNull(readAhead.get(wanted));
    }

    private boolean reachesIntoRange(Page parent, int child) {
        return ascending
                ? child < parent.size() && parent.compare(child, range.to()) < 0
                : child >= 0 && parent.compare(child + 1, range.from()) > 0;
    }
}
