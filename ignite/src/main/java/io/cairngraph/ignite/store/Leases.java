package io.cairngraph.ignite.store;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.log.Hold;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This process's side of the leases that the log records. No clocks are compared: a lease has run out for a process once
 * that has watched the log for long enough without seeing it renewed. Time only decides when a lease may be taken away.
 * The log decides who has it, and a commit is checked against the log.
 */
final class Leases {
    private static final int RENEWALS_PER_LEASE = 5;

    /** A lease that this process has asked for. */
    record Claim(String name, long token) {}

    private final long process;
    private final Tuning tuning;
    private final AtomicLong tokens = new AtomicLong();
    private final Set<Claim> own = ConcurrentHashMap.newKeySet();
    private final Map<Hold, Long> nanosWatched = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // Each store has its own leases.
    private final ThreadLocal<List<Claim>> guarding = ThreadLocal.withInitial(List::of);

    private long lastWatch = System.nanoTime();

    Leases(long process, Tuning tuning) {
        this.process = process;
        this.tuning = tuning;
    }

    Claim claim(String name) {
        Claim claim = new Claim(name, tokens.incrementAndGet());
        own.add(claim);
        return claim;
    }

    /** The next entry of this process leaves it out. */
    void abandon(Claim claim) {
        own.remove(claim);
    }

    Hold holdOf(Claim claim, long sequence) {
        return new Hold(process, claim.token(), sequence);
    }

    <R> R guarding(Claim claim, Supplier<R> work) {
        List<Claim> before = guarding.get();
        guarding.set(Stream.concat(before.stream(), Stream.of(claim)).toList());
        try {
            return work.get();
        } finally {
            guarding.set(before);
        }
    }

    /** Those that the calling thread's commits depend on. */
    List<Claim> ofThisThread() {
        return guarding.get();
    }

    /** The leases for this process's next entry: its own renewed, and without those that are over. */
    Map<String, Hold> after(View view) {
        Map<String, Hold> next = new HashMap<>();
        view.leases().forEach((name, hold) -> {
            if (hold.process() != process) {
                if (nanosWatched.getOrDefault(hold, 0L) < tuning.lease().toNanos()) {
                    next.put(name, hold);
                }
            } else if (own.contains(new Claim(name, hold.token()))) {
                next.put(name, new Hold(process, hold.token(), view.sequence() + 1));
            }
        });
        return next;
    }

    /** Null if all are still held. */
    @Nullable
    UnavailableException lossOf(List<Claim> claims, Map<String, Hold> leases) {
        for (Claim claim : claims) {
            Hold hold = leases.get(claim.name());
            if (hold == null || hold.process() != process || hold.token() != claim.token()) {
                return new UnavailableException("This server stalled for so long that it lost its lease on \""
                        + claim.name() + "\". Another may have taken over the work.");
            }
        }
        return null;
    }

    /** Takes note of a view that has just been read, and says whether this process should write an entry. */
    synchronized boolean watch(View view) {
        long now = System.nanoTime();
        // While the cluster was away, nobody could renew.
        long elapsed = Math.min(now - lastWatch, 2 * tuning.tick().toNanos());
        lastWatch = now;
        nanosWatched.keySet().retainAll(new HashSet<>(view.leases().values()));
        boolean due = false;
        for (Map.Entry<String, Hold> lease : view.leases().entrySet()) {
            Hold hold = lease.getValue();
            long watched = nanosWatched.compute(hold, (any, before) -> before == null ? 0 : before + elapsed);
            due |= hold.process() == process
                    && (watched >= tuning.lease().toNanos() / RENEWALS_PER_LEASE
                            || !own.contains(new Claim(lease.getKey(), hold.token())));
        }
        return due;
    }
}
