package io.cairngraph.ignite.store;

import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Removal;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.tree.PageRef;
import io.cairngraph.ignite.tree.Pages;
import io.cairngraph.ignite.tree.Tree;
import java.util.Collection;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the pages that no tree uses: those of old trees, and those that a process wrote before it died or lost a race.
 * The old entries of the log go with them.
 *
 * <p>It lists the pages first, and then writes an entry that voids all unpublished work. So a listed page that the next
 * saved tree lacks can be in no later tree and in no commit that a reader still needs, whatever the clocks say.
 *
 * <p>The list is sorted on the local disk, where each cell in use cancels its entry. So the heap that a sweep takes does not
 * grow with the space.
 */
record PageSweep(
        Site site, long space, Pages pages, Log log, Replica replica, Appender appender, Checkpointer checkpointer) {

    /** What a sweep may delete, once other processes have had time to pin their trees. Closing it frees its files. */
    final class Garbage implements AutoCloseable {
        private final EditSort unused =
                new EditSort(site.scratch(), site.tuning().sweepRun());
        private Tree saved = new Tree(pages, PageRef.EMPTY);

        /** False if an ingest is under way. */
        private boolean find() {
            Predicate<Address> isTrimmed = log.trim();
            site.cells().list(space, address -> {
                if (!address.isMutable() || isTrimmed.test(address)) {
                    unused.put(address.encode(), Bytes.EMPTY);
                }
            });
            View before = appender.append((view, held) -> held.containsKey(Appender.FENCE) ? null : new Event.Swept());
            if (before == null) {
                return false;
            }
            checkpointer.until(view -> view.checkpoint().sequence() > before.sequence());
            saved = new Tree(pages, log.save(replica.view().checkpoint()).root());
            saved.forEachCell(this::spare);
            return true;
        }

        private void spare(Address address) {
            unused.delete(address.encode());
        }

        /** Returns how many cells went. */
        long deleteAllBut(Collection<PageRef> pinned) {
            for (PageRef root : pinned) {
                try {
                    new Tree(pages, root).forEachCellBeyond(saved, this::spare);
                } catch (UnavailableException e) {
                    if (!Pages.isExpiry(e)) {
                        throw e;
                    }
                }
            }
            Removal removal = new Removal(site.cells());
            unused.sorted().forEachRemaining(cell -> {
                if (cell.value() != null) {
                    removal.add(Address.decode(space, cell.key()));
                }
            });
            return removal.flush();
        }

        @Override
        public void close() {
            unused.close();
        }
    }

    /** Null if an ingest is under way. */
    @Nullable
    Garbage begin() {
        Garbage garbage = new Garbage();
        boolean found = false;
        try {
            found = garbage.find();
            return found ? garbage : null;
        } finally {
            if (!found) {
                garbage.close();
            }
        }
    }
}
