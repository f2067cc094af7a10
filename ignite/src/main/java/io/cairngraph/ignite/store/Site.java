package io.cairngraph.ignite.store;

import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.tree.PageCache;
import io.cairngraph.ignite.tree.Pages;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;

/**
 * What the open stores of one connection share.
 *
 * @param scratch a local folder
 * @param staleness how long ago the log may last have been read, for a new snapshot to do without reading it
 * @param ticks for short work that must be on time
 * @param chores for checkpoints and sweeps
 */
record Site(
        Cells cells,
        PageCache cache,
        Path scratch,
        Duration staleness,
        Tuning tuning,
        ScheduledExecutorService ticks,
        ScheduledExecutorService chores) {

    Log log(long space) {
        return new Log(cells, space, tuning.logSegment(), tuning.tick());
    }

    Pages pages(long space) {
        return new Pages(cells, cache, space);
    }
}
