package io.cairngraph.engine.commit;

import io.cairngraph.ConflictException;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.engine.tx.Transaction;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Expired elements that hold ids or unique values which a commit needs. They are removed by commits of their own, so
 * that a race with the sweeper costs the user's transaction nothing.
 */
public final class ExpiredHolders {
    private final List<StoredElement> elements = new ArrayList<>(0);

    public boolean isEmpty() {
        return elements.isEmpty();
    }

    public void add(StoredElement expired) {
        elements.add(expired);
    }

    /** Takes an element that an older transaction found expired. */
    void addIfStored(Transaction newest, StoredElement expired) {
        StoredElement present = newest.stored(expired);
        if (present != null && !newest.hasExpired(present)) {
            throw ConflictException.over("an id whose " + present.label().kind() + " was renewed just as it expired");
        }
        // A vertex that was condemned has given up its id, though its empty row stays until its edges are swept.
        if (present != null
                && !(present instanceof StoredElement.OfVertex vertex
                        && newest.expiry().isCondemned(vertex.record().ordinal()))) {
            add(present);
        }
    }

    /** Gives up at a conflict: the commit is built again anyway, and finds what is left. */
    public void remove(EngineCore engine) {
        for (Iterator<StoredElement> left = elements.iterator(); left.hasNext(); ) {
            try (Transaction transaction = engine.beginUnfiltered()) {
                RemovalBatch batch = new RemovalBatch(transaction, transaction::hasExpired, false);
                for (int cost = 0; cost < LabelScan.BATCH / 16 && left.hasNext(); ) {
                    StoredElement present = transaction.stored(left.next());
                    cost += present == null ? 0 : batch.add(present);
                }
                batch.commit();
            } catch (ConflictException raced) {
                return;
            }
        }
    }
}
