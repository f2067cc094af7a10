package io.cairngraph.ignite.store;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Hold;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.tree.Edit;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Rounds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/** Folds the log into new trees. Any process may: of two that try at once, one wastes its work. */
final class Checkpointer {
    final LongAdder checkpoints = new LongAdder();

    private final Log log;
    private final Replica replica;
    private final Appender appender;
    private final Leases leases;
    private final Tuning tuning;
    private final Duration timeout;
    private final Rounds<List<Leases.Claim>> rounds = new Rounds<>(this::tryOnce);

    Checkpointer(Log log, Replica replica, Appender appender, Leases leases, Tuning tuning, Duration timeout) {
        this.log = log;
        this.replica = replica;
        this.appender = appender;
        this.leases = leases;
        this.tuning = tuning;
        this.timeout = timeout;
    }

    /** Writes checkpoints until a view needs none. */
    void until(Predicate<View> enough) {
        Deadline fenceWait = new Deadline(timeout);
        List<Leases.Claim> claims = leases.ofThisThread();
        for (View view = replica.view(); !enough.test(view); view = replica.poll()) {
            if (!Appender.isFenced(leases.after(view), claims)) {
                rounds.join(claims);
                fenceWait = new Deadline(timeout);
            } else if (!fenceWait.pause()) {
                throw Committer.fenced();
            }
        }
    }

    private void tryOnce(List<List<Leases.Claim>> callers) {
        View origin = replica.poll();
        Checkpoint folded = origin.fold(List.of(), origin.number(), tuning.pageBytes());
        View before = appender.append((view, held) ->
                view.accepts(origin) && callers.stream().anyMatch(claims -> mayWrite(claims, held))
                        ? new Event.Checkpointed(folded)
                        : null);
        if (before != null) {
            checkpoints.increment();
            log.save(folded);
        }
    }

    private boolean mayWrite(List<Leases.Claim> claims, Map<String, Hold> held) {
        return !held.containsKey(Appender.FENCE)
                || (!Appender.isFenced(held, claims) && leases.lossOf(claims, held) == null);
    }

    /** Applies files and a commit as one new tree, and returns its number. The calling thread holds the fence. */
    long ingest(List<Iterator<Edit>> files, Commit commit) {
        View origin = replica.poll();
        long number = origin.number() + 1;
        List<Iterator<Edit>> sources = new ArrayList<>(files);
        sources.add(Edit.allOf(commit.writes()));
        sources.add(Edit.allOf(commit.totals(number, origin::counter)));
        Checkpoint folded = origin.fold(sources, number, tuning.pageBytes());
        List<Leases.Claim> claims = leases.ofThisThread();
        appender.append((view, held) -> {
            UnavailableException lost = leases.lossOf(claims, held);
            if (lost != null) {
                throw lost;
            }
            // Only leases have changed since the origin, and the entry itself names those.
            return new Event.Ingested(new Checkpoint(folded.root(), number, view.sequence(), folded.garbage()));
        });
        return number;
    }
}
