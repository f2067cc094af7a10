package io.cairngraph.ignite.store;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.log.Checkpoint;
import io.cairngraph.ignite.log.Entry;
import io.cairngraph.ignite.log.Event;
import io.cairngraph.ignite.log.Log;
import io.cairngraph.ignite.log.LoggedCommit;
import io.cairngraph.ignite.tree.ChangedRanges;
import io.cairngraph.ignite.tree.Outline;
import io.cairngraph.ignite.tree.Pages;
import io.cairngraph.store.Commit;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.CommitSource.GapException;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Frame;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.rocks.IngestFrames;
import io.cairngraph.store.rocks.RocksFrames;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the log's entries into frames. An ingest becomes the difference between its tree and the one before. */
final class LogReader extends CommitSource.Reader {
    private static final int LONGEST_READ = 64;

    private final Log log;
    private final Pages pages;
    private final Replica replica;
    private final Snapshots snapshots;
    private final Path scratch;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private final Deque<Frame> frames = new ArrayDeque<>();

    /** The next entry to fetch, or 0 until it has been looked for. */
    private long sequence;
    /** The last commit in the entries that have been turned into frames, or passed over. */
    private long number;
    /** The last one among those entries. */
    private Checkpoint checkpoint;

    private @Nullable IngestFrames ingest;
    private @Nullable Path ingestFolder;

    LogReader(Log log, Pages pages, Replica replica, Snapshots snapshots, Path scratch, long after) {
        super(after);
        this.log = log;
        this.pages = pages;
        this.replica = replica;
        this.snapshots = snapshots;
        this.scratch = scratch;
        this.checkpoint = replica.view().checkpoint();
    }

    @Override
    protected Frame nextOf(long commit, long limit) throws IOException {
        try {
            while (frames.isEmpty() && ingest == null) {
                take(nextEntry(limit));
            }
        } catch (UnavailableException e) {
            if (Pages.isExpiry(e)) {
                throw new GapException(commit);
            }
            throw e;
        }
        Frame frame = ingest != null ? ingest.next() : frames.remove();
        if (frame.endsCommit()) {
            close();
        }
        return frame;
    }

    private Entry nextEntry(long limit) throws GapException {
        // Being overtaken once proves nothing: the entries that it missed may have held no commit.
        if (entries.isEmpty() && (sequence == 0 || !fetch(limit))) {
            seek();
            if (!fetch(limit)) {
                throw new GapException(last() + 1);
            }
        }
        return entries.remove();
    }

    private boolean fetch(long limit) {
        entries.addAll(
                log.read(sequence, (int) Math.min(LONGEST_READ, limit - number)).entries());
        sequence += entries.size();
        return !entries.isEmpty();
    }

    /** Entries have no commit numbers, so it counts back from the newest, to the one with the last commit that was read. */
    private void seek() throws GapException {
        View newest = replica.poll();
        sequence = newest.sequence() + 1;
        number = newest.number();
        checkpoint = newest.checkpoint();
        int count = newest.number() == last() ? 0 : LONGEST_READ;
        while (count > 0 && sequence > 1 && number >= last()) {
            count = (int) Math.min(count, sequence - 1);
            List<Entry> earlier = log.read(sequence - count, count).entries();
            if (earlier.size() < count) {
                count /= 2;
                continue;
            }
            for (int i = count - 1; i >= 0 && number >= last(); i--) {
                sequence--;
                number -= commitsIn(earlier.get(i).event());
            }
        }
        if (number > last()) {
            throw new GapException(last() + 1);
        }
    }

    private static int commitsIn(Event event) {
        return event instanceof Event.Commits batch ? batch.commits().size() : event instanceof Event.Ingested ? 1 : 0;
    }

    private void take(Entry entry) throws IOException {
        long time = entry.time() != 0 ? entry.time() : Frame.micros(Instant.now());
        if (entry.event() instanceof Event.Commits batch) {
            int passed = (int) Math.min(batch.commits().size(), Math.max(0, last() - number));
            List<LoggedCommit> wanted =
                    batch.commits().subList(passed, batch.commits().size());
            List<Commit> commits = Replica.decode(wanted, pages);
            number += passed;
            for (int i = 0; i < commits.size(); i++) {
                Commit commit = commits.get(i);
                number++;
                frames.add(RocksFrames.ofCommit(
                        commit, commit.totals(number, wanted.get(i).countersBefore()::get), number, time));
            }
        } else if (entry.event() instanceof Event.Checkpointed folded) {
            checkpoint = folded.checkpoint();
        } else if (entry.event() instanceof Event.Ingested ingested) {
            if (++number > last()) {
                beginIngest(ingested.checkpoint(), time);
            }
            checkpoint = ingested.checkpoint();
        }
    }

    private void beginIngest(Checkpoint result, long time) throws IOException {
        // An earlier release wrote no checkpoint before an ingest.
        if (checkpoint.number() != result.number() - 1) {
            throw new GapException(result.number());
        }
        View before = Replica.startingAt(checkpoint, pages);
        View after = Replica.startingAt(result, pages);
        Path folder = Folders.createScratch(scratch);
        ingestFolder = folder;
        // The snapshots pin both trees.
        try (Snapshot old = snapshots.of(before);
                Snapshot now = snapshots.of(after)) {
            ChangedRanges changed = new ChangedRanges(Outline.of(before.tree()), Outline.of(after.tree()), node -> {});
            ingest = RocksFrames.ofDifference(old, now, changed, time, folder);
        }
    }

    @Override
    public void close() throws IOException {
        Path folder = ingestFolder;
        try (IngestFrames open = ingest) {
            ingest = null;
            ingestFolder = null;
        } finally {
            if (folder != null) {
                Folders.delete(folder);
            }
        }
    }
}
