package io.cairngraph.ignite.store;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.tree.PageRef;
import io.cairngraph.ignite.tree.Pages;
import io.cairngraph.ignite.tree.Tree;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the pages that no tree uses: those of old trees, and those that a process wrote before it died or lost a race.
 *
 * <p>It lists the pages first, and then writes an entry that voids all unpublished work. So a listed page that the next
 * saved tree lacks can be in no later tree and in no commit that a reader still needs, whatever the clocks say.
 */
record PageSweep(
        Cells cells, long space, Pages pages, Log log, Replica replica, Appender appender, Checkpointer checkpointer) {

    /** What a sweep may delete, once other processes have had time to pin their trees. */
    final class Garbage {
        private final List<Address> listed;
        private final Set<Address> used = new HashSet<>();

        private Garbage(List<Address> listed, PageRef root) {
            this.listed = listed;
            new Tree(pages, root).addCellsTo(used);
        }

        /** Returns how many cells went. */
        int deleteAllBut(Collection<PageRef> pinned) {
            for (PageRef root : pinned) {
                try {
                    new Tree(pages, root).addCellsTo(used);
                } catch (UnavailableException e) {
                    if (!Pages.isExpiry(e)) {
                        throw e;
                    }
                }
            }
            List<Address> unused = listed.stream()
                    .filter(address -> !address.isMutable() && !used.contains(address))
                    .toList();
            cells.removeAll(unused);
            return unused.size();
        }
    }

    /** Null if an ingest is under way. */
    @Nullable
    Garbage begin() {
        List<Address> listed = cells.list(space);
        View before = appender.append((view, held) -> held.containsKey(Appender.FENCE) ? null : new Event.Swept());
        if (before == null) {
            return null;
        }
        checkpointer.until(view -> view.checkpoint().sequence() > before.sequence());
        return new Garbage(listed, log.save(replica.view().checkpoint()).root());
    }
}
