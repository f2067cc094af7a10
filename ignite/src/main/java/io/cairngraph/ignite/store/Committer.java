package io.cairngraph.ignite.store;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Hold;
import io.cairngraph.ignite.log.LoggedCommit;
import io.cairngraph.ignite.tree.PageRef;
import io.cairngraph.ignite.tree.Pages;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardTable;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Rounds;
import io.cairngraph.store.Writes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Commits, with as many in one entry as have gathered while the last was written. */
final class Committer {
    /** Longer commits go into pages, so that entries stay small. */
    private static final int LONGEST_INLINE = 4 << 10;

    private static final int ENTRY_BYTES = 32 << 10;
    private static final byte[] COUNTERS = Keys.systemPrefix(Keys.COUNTER);

    final LongAdder commits = new LongAdder();
    final LongAdder conflicts = new LongAdder();

    private final Replica replica;
    private final Appender appender;
    private final Leases leases;
    private final Pages pages;
    private final Duration timeout;
    private final Rounds<Request> rounds = new Rounds<>(this::write);

    /** One caller's commit, and what has become of it. */
    private static final class Request {
        final Commit commit;
        final List<Leases.Claim> claims;
        final byte[] body;
        PageRef page = PageRef.EMPTY;

        /** The page was written after this entry. */
        long pageWrittenAt = -1;

        long number;
        boolean fenced;

        @Nullable
        GuardViolation violation;

        @Nullable
        UnavailableException lostLease;

        Request(Commit commit, List<Leases.Claim> claims) {
            commit.writes().sort();
            this.commit = commit;
            this.claims = claims;
            this.body = LoggedCommit.encode(commit);
        }

        boolean needsPage(View view) {
            return body.length > LONGEST_INLINE && pageWrittenAt < view.sweptAt();
        }
    }

    Committer(Replica replica, Appender appender, Leases leases, Pages pages, Duration timeout) {
        this.replica = replica;
        this.appender = appender;
        this.leases = leases;
        this.pages = pages;
        this.timeout = timeout;
    }

    long commit(Commit commit) throws GuardViolation {
        Request request = new Request(commit, leases.ofThisThread());
        Deadline deadline = new Deadline(timeout);
        while (true) {
            View view = replica.view();
            if (request.needsPage(view)) {
                request.pageWrittenAt = view.sequence();
                request.page = pages.write(request.body);
            }
            rounds.join(request);
            if (request.number > 0) {
                commits.increment();
                return request.number;
            } else if (request.violation != null) {
                conflicts.increment();
                throw request.violation;
            } else if (request.lostLease != null) {
                throw request.lostLease;
            } else if (request.fenced) {
                if (!deadline.pause()) {
                    throw fenced();
                }
                replica.poll();
            }
        }
    }

    static UnavailableException fenced() {
        return new UnavailableException(
                "Commits are held up while a load or a repair is applied, and it is taking long. Try again.");
    }

    private void write(List<Request> requests) {
        Batch batch = new Batch(requests);
        View before = appender.append(batch);
        for (int i = 0; before != null && i < batch.taken.size(); i++) {
            batch.taken.get(i).number = before.number() + 1 + i;
        }
    }

    /** Takes those requests that can go into the next entry. The others come again. */
    private final class Batch implements Appender.Plan {
        final List<Request> taken = new ArrayList<>();
        private final List<Request> requests;

        Batch(List<Request> requests) {
            this.requests = requests;
        }

        @Override
        public @Nullable Event make(View view, Map<String, Hold> held) {
            taken.clear();
            List<LoggedCommit> logged = new ArrayList<>();
            GuardTable guardsTaken = new GuardTable();
            LongLongHashMap counters = new LongLongHashMap();
            int bytes = 0;
            for (Request request : requests) {
                Commit commit = request.commit;
                // One that clashes with another of this entry is refused only once that has won.
                if (!isAdmissible(request, view, held) || guardsTaken.check(commit.guards()) != null) {
                    continue;
                }
                taken.add(request);
                guardsTaken.record(commit.guards(), view.number() + taken.size(), 0);
                byte[] inline = request.body.length > LONGEST_INLINE ? Bytes.EMPTY : request.body;
                logged.add(new LoggedCommit(inline, request.page, count(commit, counters, view)));
                bytes += inline.length;
                if (bytes > ENTRY_BYTES || mayOverwriteCounters(commit)) {
                    break;
                }
            }
            return taken.isEmpty() ? null : new Event.Commits(logged);
        }

        @Override
        public List<Commit> commits() {
            return taken.stream().map(request -> request.commit).toList();
        }
    }

    private boolean isAdmissible(Request request, View view, Map<String, Hold> held) {
        request.lostLease = leases.lossOf(request.claims, held);
        request.fenced = Appender.isFenced(held, request.claims);
        request.violation = replica.check(request.commit.guards());
        return request.lostLease == null && !request.fenced && request.violation == null && !request.needsPage(view);
    }

    /** Adds a commit to the running counters, and returns what they were before. */
    private static LongLongHashMap count(Commit commit, LongLongHashMap running, View view) {
        LongLongHashMap before = new LongLongHashMap();
        for (LongLongCursor delta : commit.counters()) {
            if (delta.value != 0) {
                long value = running.containsKey(delta.key) ? running.get(delta.key) : view.counter(delta.key);
                before.put(delta.key, value);
                running.put(delta.key, value + delta.value);
            }
        }
        return before;
    }

    private static boolean mayOverwriteCounters(Commit commit) {
        Writes writes = commit.writes();
        return !commit.deletedRanges().isEmpty() || writes.startsWith(writes.find(COUNTERS), COUNTERS);
    }
}
