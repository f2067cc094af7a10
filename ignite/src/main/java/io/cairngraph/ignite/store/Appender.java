package io.cairngraph.ignite.store;

import io.cairngraph.StorageException;
import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.ignite.log.Entry;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Hold;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.store.Commit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Writes this process's entries, one at a time. */
final class Appender {
    /** While this lease is held, only its holder may change anything but leases. */
    static final String FENCE = "ingest";

    private static final Duration RIVALRY = Duration.ofSeconds(10);

    /** Works out the entry after a view. It runs again if another process writes one first. */
    interface Plan {
        /** Null to write nothing. It may change the leases, which are those that the entry will name. */
        @Nullable
        Event make(View view, Map<String, Hold> leases);

        /** The commits of the event that it made last. */
        default List<Commit> commits() {
            return List.of();
        }
    }

    private final Log log;
    private final Replica replica;
    private final Leases leases;
    private final Duration timeout;

    /** Fair, so that a stream of commits does not hold up the renewal of leases. */
    private final ReentrantLock turn = new ReentrantLock(true);

    /** When an append last failed for want of the cluster. */
    private volatile @Nullable Outage outage;

    private volatile long lostRaceAt = System.nanoTime() - RIVALRY.toNanos();

    private record Outage(long nanoTime, StorageException failure) {}

    Appender(Log log, Replica replica, Leases leases, Duration timeout) {
        this.log = log;
        this.replica = replica;
        this.leases = leases;
        this.timeout = timeout;
    }

    /** Whether someone holds the fence, other than by one of these claims. */
    static boolean isFenced(Map<String, Hold> leases, List<Leases.Claim> claims) {
        return leases.containsKey(FENCE)
                && claims.stream().noneMatch(claim -> claim.name().equals(FENCE));
    }

    /** Whether another process has lately taken an entry that this one tried to write. */
    boolean hasRivals() {
        return System.nanoTime() - lostRaceAt < RIVALRY.toNanos();
    }

    /** The view that the entry was written after, or null if the plan made none. */
    @Nullable
    View append(Plan plan) {
        long arrival = System.nanoTime();
        turn.lock();
        try {
            Outage last = outage;
            if (last != null && last.nanoTime() - arrival > 0) {
                // Or each caller in the queue would wait out the timeout in turn.
                throw new UnavailableException("The cluster is not answering. Try again.", last.failure());
            }
            return appendInTurn(plan);
        } finally {
            turn.unlock();
        }
    }

    private @Nullable View appendInTurn(Plan plan) {
        Deadline deadline = new Deadline(timeout);
        try {
            do {
                View head = replica.head();
                Map<String, Hold> held = leases.after(head);
                Event event = plan.make(head, held);
                if (event == null) {
                    return null;
                }
                Entry entry = new Entry(head.sequence() + 1, UUID.randomUUID(), held, event);
                long began = System.nanoTime();
                if (log.append(entry)) {
                    replica.appended(entry, plan.commits(), began);
                    return head;
                }
                lostRaceAt = System.nanoTime();
                replica.poll();
            } while (deadline.nanosLeft() > 0);
            throw new UnavailableException("Other servers kept committing first. Try again.");
        } catch (StorageException e) {
            if (deadline.nanosLeft() == 0) {
                outage = new Outage(System.nanoTime(), e);
            }
            throw e;
        }
    }
}
