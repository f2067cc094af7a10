package io.cairngraph.ignite.store;

import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.log.Hold;
import io.cairngraph.ignite.tree.Edit;
import io.cairngraph.ignite.tree.PageRef;
import io.cairngraph.ignite.tree.Rewrite;
import io.cairngraph.ignite.tree.Tree;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A space as one entry of its log left it.
 *
 * @param sequence that entry
 * @param number the last commit
 * @param sweptAt no sweep began after this entry
 */
record View(
        long sequence,
        long number,
        Checkpoint checkpoint,
        Tree tree,
        Overlay overlay,
        Map<String, Hold> leases,
        long sweptAt) {
    private static final int EMPTY_ENTRY_BYTES = 64;

    byte @Nullable [] get(byte[] key) {
        Edit edit = overlay.get(key, number);
        if (edit == null) {
            return tree.get(key);
        }
        byte[] value = edit.value();
        return value == null ? null : value.clone();
    }

    long counter(long counter) {
        return Counters.decode(get(Keys.counter(counter)));
    }

    /** Writes a tree with all of this view, and then some edits, of which later sources win. */
    Checkpoint fold(List<Iterator<Edit>> more, long asNumber, int pageBytes) {
        List<Iterator<Edit>> sources = new ArrayList<>(more);
        sources.add(0, overlay.edits(KeyRange.EVERYTHING, true, number));
        long writtenBefore = tree.pages().bytesWritten();
        PageRef root = Rewrite.of(tree, overlay.deleted(number), Edit.merge(sources), pageBytes);
        long written = tree.pages().bytesWritten() - writtenBefore;
        // The overlay stands for the commits, which the log no longer needs.
        long logged = overlay.bytes() / 4 + (sequence - checkpoint.sequence()) * EMPTY_ENTRY_BYTES;
        long freed = tree.root().totalBytes() + written - root.totalBytes() + logged;
        return new Checkpoint(
                root, asNumber, sequence, freed + (sweptAt > checkpoint.sequence() ? 0 : checkpoint.garbage()));
    }

    /** Whether a tree that was folded from an earlier view may still take over. */
    boolean accepts(View origin) {
        return checkpoint.equals(origin.checkpoint) && sweptAt <= origin.sequence;
    }
}
