package io.cairngraph.search.index;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.StorageException;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchRow;
import io.cairngraph.engine.tx.Transaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.jspecify.annotations.Nullable;

/**
 * One index as one transaction sees it: a generation of the files, older or newer than the snapshot, less the elements
 * that differ, plus an overlay that has those as the transaction reads them. Where no generation is of use, the overlay
 * holds everything.
 */
final class View implements Transaction.Attachment {
    private final LuceneIndex index;
    private final Transaction transaction;

    /** Held while files are read, since releasing a generation unmaps them. */
    private final Lock lock = new ReentrantLock();

    private final LongHashSet superseded = new LongHashSet();
    private volatile boolean closed;
    private @Nullable Supplier<List<Locator>> ownChanges;
    private @Nullable Generation generation;
    private @Nullable Overlay overlay;

    View(LuceneIndex index, Transaction transaction) {
        this.index = index;
        this.transaction = transaction;
    }

    /** Empty only if it is not patient, and would have to wait for a rebuild or lay everything over. */
    <R> Optional<R> search(Scope.Reading<R> reading, boolean patient) {
        lock.lock();
        try {
            if (closed) {
                throw new IllegalStateException("The transaction has ended");
            }
            return refresh(patient) ? Optional.of(read(reading)) : Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            throw new StorageException(
                    "Cannot read the index " + index.definition().name() + ": " + e, e);
        } finally {
            lock.unlock();
            releaseIfClosed();
        }
    }

    private boolean refresh(boolean patient) throws IOException {
        boolean whole = false;
        try {
            if (ownChanges == null) {
                LuceneIndex.Base base = index.baseFor(transaction.number(), patient);
                generation = base.generation();
                if (generation == null && !patient) {
                    return false;
                } else if (generation == null) {
                    overlay().addAll();
                }
                supersede(base.differing());
                ownChanges = SearchRow.watch(transaction, index.definition().label());
            }
            supersede(ownChanges.get());
            whole = true;
            return true;
        } finally {
            if (!whole) {
                release();
            }
        }
    }

    private void supersede(Collection<Locator> elements) throws IOException {
        if (!elements.isEmpty()) {
            elements.forEach(element -> superseded.add(element.key()));
            overlay().replace(elements);
        }
    }

    private Overlay overlay() throws IOException {
        if (overlay == null) {
            overlay = new Overlay(index, transaction);
        }
        return overlay;
    }

    private <R> R read(Scope.Reading<R> reading) throws IOException {
        Label label = index.definition().label();
        int files = generation == null ? 0 : generation.reader().leaves().size();
        if (overlay == null) {
            IndexReader reader = Objects.requireNonNull(generation).reader();
            return reading.read(new Scope(transaction, label, reader, files, superseded));
        }
        IndexReader[] parts = generation == null
                ? new IndexReader[] {overlay.reader()}
                : new IndexReader[] {generation.reader(), overlay.reader()};
        try (MultiReader both = new MultiReader(parts, false)) {
            return reading.read(new Scope(transaction, label, both, files, superseded));
        }
    }

    /** It does not wait for a search on another thread, which then releases everything itself. */
    @Override
    public void close() {
        closed = true;
        releaseIfClosed();
    }

    private void releaseIfClosed() {
        if (closed && lock.tryLock()) {
            try {
                release();
            } finally {
                lock.unlock();
            }
        }
    }

    private void release() {
        ownChanges = null;
        superseded.clear();
        if (overlay != null) {
            overlay.close();
            overlay = null;
        }
        if (generation != null) {
            generation.release();
            generation = null;
        }
    }
}
