package io.cairngraph.maintenance;

import io.cairngraph.maintenance.ArchiveRun.Base;
import io.cairngraph.store.rocks.Watermark;
import io.cairngraph.store.rocks.Watermark.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of one epoch that an archive cannot restore, between one span and the next.
 *
 * @param after the last commit before it
 * @param end where the next span starts
 */
record ArchiveGap(long after, Level end) {
    /** The next span has no base backup yet. */
    private static final Level OPEN = new Level(Long.MAX_VALUE, Long.MAX_VALUE);

    /** Oldest first. It reads no commit. */
    static List<ArchiveGap> all(Path runs) throws IOException {
        List<ArchiveGap> gaps = new ArrayList<>();
        List<ArchiveRun> all = ArchiveRun.all(runs);
        ArchiveRun previous = null;
        long reached = 0;
        for (int i = 0; i < all.size(); i++) {
            ArchiveRun run = all.get(i);
            List<Base> bases = run.bases();
            if (bases.isEmpty() && i + 1 < all.size()) {
                continue;
            }
            Level start = bases.isEmpty()
                    ? OPEN
                    : new Level(bases.get(0).commit(), bases.get(0).time());
            if (previous != null && previous.epoch() == run.epoch() && start.number() > reached) {
                gaps.add(new ArchiveGap(reached, start));
            }
            previous = run;
            reached = Math.max(start.number(), Watermark.read(run.watermark()).number());
        }
        return gaps;
    }

    String describe() {
        return "has a gap after commit " + after
                + (end.equals(OPEN) ? ", until it has taken a backup" : ", until commit " + end.number());
    }
}
