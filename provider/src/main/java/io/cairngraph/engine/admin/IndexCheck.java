package io.cairngraph.engine.admin;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.commit.ExpiredHolders;
import io.cairngraph.engine.commit.UniqueValues;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.record.IndexEntries;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.tx.IndexCursor;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a newly filled index on one snapshot, to count its entries and to hold a unique one to its word. */
final class IndexCheck {
    private static final int DUPLICATES_NAMED = 5;

    private final Transaction transaction;
    private final IndexDefinition index;
    private final ExpiredHolders expired;
    private final List<String> named = new ArrayList<>();
    private long duplicates;

    /** Expired elements that share their values with others are no duplicates, and are added to {@code expired}. */
    IndexCheck(Transaction transaction, IndexDefinition index, ExpiredHolders expired) {
        this.transaction = transaction;
        this.index = index;
        this.expired = expired;
    }

    /** Throws {@link ConstraintException} if it finds duplicates. */
    long count(Job job) {
        job.stage(
                "checking " + index.name(),
                transaction.stored(Counters.elements(index.label().id())));
        IndexCursor cursor =
                new IndexCursor(() -> transaction, index, IndexCursor.EVERYTHING, -1, false, LabelScan.BATCH);
        byte[] holder = null;
        byte[] holderValues = Bytes.EMPTY;
        boolean reported = false;
        long count = 0;
        for (byte[] entry = cursor.next(); entry != null; entry = cursor.next()) {
            count++;
            job.advance(1);
            job.checkStopping();
            if (index.unique()) {
                byte[] values = IndexEntries.values(index, entry);
                if (holder == null || !Arrays.equals(values, holderValues)) {
                    reported = false;
                    holder = entry;
                    holderValues = values;
                } else if (!reported && !isExpired(entry)) {
                    reported = !isExpired(holder) && report(holder, entry);
                    holder = entry;
                }
            }
        }
        if (duplicates > 0) {
            throw new ConstraintException((index.isInternal()
                            ? "Cannot declare the multiplicity of " + index.label()
                            : "Cannot create the unique index " + index.name())
                    + ": more than one " + index.label() + " has " + String.join("; ", named)
                    + (duplicates > named.size() ? "; and " + (duplicates - named.size()) + " more values repeat" : "")
                    + ". Remove the duplicates first.");
        }
        return count;
    }

    private boolean isExpired(byte[] entry) {
        StoredElement element = transaction.expiry().concerns(index.label()) ? owner(entry) : null;
        if (element == null || !transaction.hasExpired(element)) {
            return false;
        }
        if (isComplete(element)) {
            expired.add(element);
        }
        return true;
    }

    /** Always true: entries with the same values are complete or incomplete alike, so one look settles them all. */
    private boolean report(byte[] first, byte[] second) {
        Ids ids = transaction.catalog().ids();
        if (isComplete(owner(first)) && duplicates++ < DUPLICATES_NAMED) {
            named.add(UniqueValues.valuesOf(transaction, index, first) + " (ids "
                    + owner(first).id(ids) + " and " + owner(second).id(ids) + ")");
        }
        return true;
    }

    private boolean isComplete(StoredElement element) {
        return element.entries(transaction.catalog().keys(), index).stream().anyMatch(IndexEntries.Entry::complete);
    }

    private StoredElement owner(byte[] entry) {
        return UniqueValues.owner(transaction, index, entry);
    }
}
