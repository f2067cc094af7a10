package io.cairngraph.ignite.store;

import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.tree.Edit;
import io.cairngraph.ignite.tree.TreeCursor;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** One scan of a view: the tree's entries, under the overlay's. */
final class MergedScan implements Snapshot.Entry {
    private static final int STEPS_PER_INTERRUPT_CHECK = 1024;

    private final View view;
    private final KeyRange range;
    private final boolean ascending;
    private final List<KeyRange> deleted;
    private final TreeCursor stored;
    private Iterator<Edit> edits;
    private @Nullable Edit nextEdit;

    private byte[] key = Bytes.EMPTY;

    /** Null while the entry is the tree's. */
    private byte @Nullable [] editedValue;

    private byte @Nullable [] skipTarget;

    MergedScan(View view, KeyRange range, boolean ascending) {
        this.view = view;
        this.range = range;
        this.ascending = ascending;
        this.deleted = view.overlay().deleted(view.number());
        this.stored = new TreeCursor(view.tree(), range, ascending);
        this.edits = view.overlay().edits(range, ascending, view.number());
        takeEdit();
    }

    /** False if the visitor ended the scan. */
    boolean run(Snapshot.Visitor visitor) {
        for (int steps = 1; ; steps++) {
            if (steps % STEPS_PER_INTERRUPT_CHECK == 0 && Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            byte[] storedKey = nextStoredKey();
            Edit edit = nextEdit;
            int order = edit == null
                    ? -1
                    : storedKey == null ? 1 : Arrays.compareUnsigned(storedKey, edit.key()) * (ascending ? 1 : -1);
            if (edit != null && order >= 0) {
                key = edit.key().clone();
                editedValue = edit.value();
            } else if (storedKey != null) {
                key = storedKey;
                editedValue = null;
            } else {
                return true;
            }
            if ((order < 0 || editedValue != null) && !visitor.visit(this)) {
                return false;
            }
            advance(order);
        }
    }

    private void advance(int order) {
        if (order <= 0) {
            stored.next();
        }
        if (order >= 0) {
            takeEdit();
        }
        byte[] target = skipTarget;
        skipTarget = null;
        if (target != null && Arrays.compareUnsigned(target, key) > 0) {
            byte[] storedKey = stored.key();
            if (storedKey != null && Arrays.compareUnsigned(storedKey, target) < 0) {
                stored.seek(target);
            }
            if (nextEdit != null && Arrays.compareUnsigned(nextEdit.key(), target) < 0) {
                edits = view.overlay().edits(new KeyRange(target, range.to()), true, view.number());
                takeEdit();
            }
        }
    }

    /** Leaps over the ranges that have been deleted. */
    private byte @Nullable [] nextStoredKey() {
        for (int i = 0; i < deleted.size(); i++) {
            byte[] storedKey = stored.key();
            KeyRange gone = deleted.get(i);
            if (storedKey != null && gone.contains(storedKey)) {
                stored.seek(ascending ? gone.to() : gone.from());
                i = -1;
            }
        }
        return stored.key();
    }

    private void takeEdit() {
        nextEdit = edits.hasNext() ? edits.next() : null;
    }

    @Override
    public byte[] key() {
        return key;
    }

    @Override
    public int keyLength() {
        return key.length;
    }

    @Override
    public byte[] value() {
        return editedValue != null ? editedValue.clone() : stored.value();
    }

    @Override
    public void skipTo(byte[] target) {
        skipTarget = target;
    }
}
