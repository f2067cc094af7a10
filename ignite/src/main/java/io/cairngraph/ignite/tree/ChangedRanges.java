package io.cairngraph.ignite.tree;

import io.cairngraph.ignite.tree.Outline.Node;
import io.cairngraph.store.KeyRange;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ascending ranges outside which two trees have the same pages. It opens no page that they share. */
public final class ChangedRanges implements Iterator<KeyRange> {
    private final Outline before;
    private final Outline after;
    private final Consumer<Node> outlineAfter;
    private @Nullable KeyRange found;

    /** @param outlineAfter is given the whole of the later outline by the end, if the earlier one is in a file */
    public ChangedRanges(Outline before, Outline after, Consumer<Node> outlineAfter) {
        this.before = before;
        this.after = after;
        this.outlineAfter = outlineAfter;
    }

    @Override
    public boolean hasNext() {
        found = found != null ? found : find();
        return found != null;
    }

    @Override
    public KeyRange next() {
        KeyRange range = hasNext() ? found : null;
        if (range == null) {
            throw new NoSuchElementException();
        }
        found = null;
        return range;
    }

    private @Nullable KeyRange find() {
        byte[] from = null;
        while (true) {
            Node old = before.head();
            Node now = after.head();
            if (old != null && now != null && old.isSame(now)) {
                if (from != null && !Arrays.equals(from, now.firstKey())) {
                    return new KeyRange(from, now.firstKey());
                }
                from = null;
                before.skip(outlineAfter);
                after.skip(shownAlready -> {});
            } else if (old != null && (now == null || comesFirst(old, now))) {
                from = from != null ? from : old.firstKey();
                before.next();
            } else if (now != null) {
                from = from != null ? from : now.firstKey();
                outlineAfter.accept(now);
                after.next();
            } else {
                return from == null ? null : new KeyRange(from, KeyRange.EVERYTHING.to());
            }
        }
    }

    /** Of two pages that start alike, the higher may have the other below it. */
    private static boolean comesFirst(Node one, Node other) {
        int order = Arrays.compareUnsigned(one.firstKey(), other.firstKey());
        return order < 0 || (order == 0 && one.level() >= other.level());
    }
}
