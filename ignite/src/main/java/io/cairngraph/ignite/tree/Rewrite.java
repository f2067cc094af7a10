package io.cairngraph.ignite.tree;

import io.cairngraph.codec.Bytes;
import io.cairngraph.store.KeyRange;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a new tree from an old one and its changes. It reads and writes only the pages that the changes touch. */
public final class Rewrite {
    private static final int EDITS_READ_AHEAD = 512;
    private static final int BYTES_READ_AHEAD = 1 << 20;

    private final Tree old;
    private final List<KeyRange> deleted;
    private final Iterator<Edit> source;
    private final Deque<Edit> edits = new ArrayDeque<>();
    private final TreeWriter writer;

    private Rewrite(Tree old, List<KeyRange> deleted, Iterator<Edit> source, int pageBytes) {
        this.old = old;
        this.deleted = deleted;
        this.source = source;
        this.writer = new TreeWriter(old.pages(), pageBytes);
    }

    /** Deletes the ranges, then applies the edits, which ascend. Returns the new root. */
    public static PageRef of(Tree old, List<KeyRange> deleted, Iterator<Edit> edits, int pageBytes) {
        if (deleted.isEmpty() && !edits.hasNext()) {
            return old.root();
        }
        Rewrite rewrite = new Rewrite(old, deleted, edits, pageBytes);
        rewrite.open(old.root(), null);
        return rewrite.writer.finish();
    }

    /** @param end the first key of whatever follows the subtree; null if nothing does */
    private void visit(byte[] firstKey, PageRef subtree, byte @Nullable [] end) {
        if (end != null && deleted.stream().anyMatch(range -> covers(range, firstKey, end))) {
            addEditsBelow(end);
        } else if (hasEditBelow(end)
                || deleted.stream().anyMatch(range -> isBelow(firstKey, range.to()) && isBelow(range.from(), end))
                || writer.wouldJoin(firstKey, subtree)) {
            open(subtree, end);
        } else {
            writer.addSubtree(firstKey, subtree);
        }
    }

    private void open(PageRef ref, byte @Nullable [] end) {
        Page page = old.pages().get(ref);
        for (int at = 0; at < page.size(); at++) {
            byte[] key = page.key(at);
            if (ref.level() > 0) {
                visit(key, page.child(at), at + 1 < page.size() ? page.key(at + 1) : end);
            } else {
                addEditsBelow(key);
                boolean edited =
                        hasEditBelow(null) && Arrays.equals(edits.element().key(), key);
                if (!edited && !isDeleted(key)) {
                    writer.add(key, page.value(at));
                }
            }
        }
        addEditsBelow(end);
    }

    private boolean isDeleted(byte[] key) {
        for (KeyRange range : deleted) {
            if (range.contains(key)) {
                return true;
            }
        }
        return false;
    }

    private void addEditsBelow(byte @Nullable [] end) {
        while (hasEditBelow(end)) {
            Edit edit = edits.remove();
            byte[] value = edit.value();
            if (value != null) {
                writer.add(edit.key(), value);
            }
        }
    }

    private boolean hasEditBelow(byte @Nullable [] end) {
        if (edits.isEmpty() && source.hasNext()) {
            readAhead();
        }
        return !edits.isEmpty() && isBelow(edits.element().key(), end);
    }

    private void readAhead() {
        for (long bytes = 0; edits.size() < EDITS_READ_AHEAD && bytes < BYTES_READ_AHEAD && source.hasNext(); ) {
            Edit edit = source.next();
            edits.add(edit);
            bytes += Objects.requireNonNullElse(edit.value(), Bytes.EMPTY).length;
        }
        if (old.root().level() > 0) {
            old.prefetch(edits.stream().map(edit -> KeyRange.only(edit.key())).toList());
        }
    }

    private static boolean covers(KeyRange range, byte[] from, byte[] to) {
        return !isBelow(from, range.from()) && !isBelow(range.to(), to);
    }

    private static boolean isBelow(byte[] key, byte @Nullable [] end) {
        return end == null || Arrays.compareUnsigned(key, end) < 0;
    }
}
