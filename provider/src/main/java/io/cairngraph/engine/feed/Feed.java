package io.cairngraph.engine.feed;

import io.cairngraph.GraphChange;
import io.cairngraph.GraphChange.Operation;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.FeedRecord;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.LabelScan;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Epochs;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The change feed of one space. Each commit stores its own entries under its own number, so the feed has exactly what
 * was committed, in that order. A position is a commit number, with a count of entries if it lies within that commit,
 * and with the epoch after the first.
 */
public final class Feed {
    public static final int MAX_LIMIT = 100_000;

    private static final long MAX_READ_BYTES = 16 << 20;
    private static final int WHOLE = Integer.MAX_VALUE;
    private static final Pattern POSITION = Pattern.compile("(\\d{1,18})(?:\\.(\\d{1,9}))?(?:@([0-7][0-9a-f]{15}))?");
    private static final byte[] FLOOR = Keys.system(Keys.FEED_FLOOR, 0);
    private static final byte[] END = Keys.feed(Long.MAX_VALUE, 0);

    /** The positions before the first entry that is kept and after the last. */
    public record Status(Duration retention, String oldest, String newest) {}

    private final EngineCore engine;

    public Feed(EngineCore engine) {
        this.engine = engine;
    }

    public boolean isOn() {
        return retention() > 0;
    }

    public static IllegalStateException isOff() {
        return new IllegalStateException("The change feed is off. Turn it on with cairn.feed.enable.");
    }

    private long retention() {
        return engine.catalog().rules().space().feedMicros();
    }

    /** Turns the feed on, or changes how long it is kept. */
    public void enable(Duration retention) {
        if (retention.compareTo(Duration.ofSeconds(1)) < 0 || retention.toDays() > 365_000) {
            throw new IllegalArgumentException(
                    "The change feed is kept for between a second and a thousand years, but got " + retention + ".");
        }
        engine.catalog().rules().changeSpace((space, commit) -> {
            if (space.feedMicros() == 0) {
                commit.writes().put(FLOOR, Counters.encode(engine.catchUp()));
            }
            return space.withFeed(TimeUnit.MICROSECONDS.convert(retention));
        });
    }

    /** Discards every entry. Says whether the feed was on. */
    public boolean disable() {
        return engine.catalog().rules().changeSpace((space, commit) -> {
            commit.deleteRange(KeyRange.withPrefix(Keys.typePrefix(Keys.FEED)));
            commit.writes().delete(FLOOR);
            return space.withFeed(0);
        });
    }

    /** For the commit of a bulk load or a repair, whose elements get no entries. */
    public void noteLoad(Commit commit) {
        note(Operation.LOAD, null).accept(commit);
    }

    public Consumer<Commit> note(Operation operation, @Nullable Label label) {
        return commit -> {
            if (isOn()) {
                commit.record(FeedRecord.note(engine.writeTime(), operation, label == null ? 0 : label.id()));
            }
        };
    }

    /** Empty while the feed is off. */
    public Optional<Status> status() {
        try (Snapshot snapshot = engine.snapshot()) {
            return Optional.ofNullable(snapshot.get(FLOOR))
                    .map(floor -> new Status(
                            Duration.of(retention(), ChronoUnit.MICROS),
                            Counters.decode(floor) + suffix(Epochs.of(snapshot)),
                            snapshot.number() + suffix(Epochs.of(snapshot))));
        }
    }

    private static String suffix(Epochs epochs) {
        return epochs.all().size() == 1
                ? ""
                : "@" + HexFormat.of().toHexDigits(epochs.current().id());
    }

    private static void checkEpoch(Matcher position, Epochs epochs) {
        long epoch = position.group(3) == null ? epochs.all().get(0).id() : Long.parseLong(position.group(3), 16);
        if (!epochs.continues(epoch, Long.parseLong(position.group(1)))) {
            throw new IllegalStateException("The position " + position.group() + " is from another epoch: the graph has"
                    + " since been restored, or a standby took over without that commit. Read the graph afresh, then go"
                    + " on from the newest position.");
        }
    }

    /** The entries after a position, or from the oldest on. There may be fewer than the limit, and none only at the end. */
    public List<GraphChange> read(@Nullable String after, int limit, Access access) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new IllegalArgumentException("The limit must be from 1 to " + MAX_LIMIT + ", but is " + limit + ".");
        }
        try (Snapshot snapshot = engine.snapshot()) {
            byte[] stored = snapshot.get(FLOOR);
            if (stored == null) {
                throw isOff();
            }
            long floor = Counters.decode(stored);
            Epochs epochs = Epochs.of(snapshot);
            Matcher position = POSITION.matcher(after == null ? floor + suffix(epochs) : after);
            if (position.matches()) {
                checkEpoch(position, epochs);
            }
            if (!position.matches() || Long.parseLong(position.group(1)) > snapshot.number()) {
                throw new IllegalArgumentException("\"" + after + "\" is no position in this graph's change feed.");
            }
            long commit = Long.parseLong(position.group(1));
            int taken = position.group(2) == null ? WHOLE : Integer.parseInt(position.group(2));
            if (commit < floor || (commit == floor && taken != WHOLE)) {
                throw new IllegalStateException(
                        "The change feed no longer has all changes after " + after + ": it starts after " + floor
                                + ". Read the graph afresh, then go on from the newest position.");
            }
            return read(snapshot, commit, taken, limit, suffix(epochs), new FeedReader(engine.catalog(), access));
        }
    }

    private static List<GraphChange> read(
            Snapshot snapshot, long after, int taken, int limit, String epoch, FeedReader reader) {
        List<GraphChange> changes = new ArrayList<>();
        long[] bytes = {0};
        snapshot.scan(new KeyRange(Keys.feed(after, taken / FeedRecord.SIZE), END), stored -> {
            long commit = Keys.feedCommit(stored.key());
            int count = Keys.feedRecord(stored.key()) * FeedRecord.SIZE;
            byte[] value = stored.value();
            FeedRecord record = FeedRecord.decode(value);
            for (FeedRecord.Entry entry : record.entries()) {
                count++;
                if ((commit > after || count > taken) && changes.size() < limit) {
                    String position = commit + (count == record.total() ? "" : "." + count) + epoch;
                    reader.read(position, commit, record.time(), entry).ifPresent(changes::add);
                }
            }
            bytes[0] += changes.isEmpty() ? 0 : value.length;
            return changes.size() < limit && bytes[0] < MAX_READ_BYTES;
        });
        return changes;
    }

    /** Discards whole commits that are older than the feed keeps. */
    public void trim(Job job, long now) {
        job.stage("trimming the change feed", 0);
        for (boolean more = true; more; ) {
            job.checkStopping();
            try (Snapshot snapshot = engine.snapshot()) {
                more = trimSome(snapshot, job, now - retention());
            } catch (GuardViolation reconfigured) {
                // The next round reads the new retention.
            }
        }
    }

    private boolean trimSome(Snapshot snapshot, Job job, long cutoff) throws GuardViolation {
        Commit commit = new Commit();
        long[] floor = {Counters.decode(snapshot.get(FLOOR))};
        snapshot.scan(new KeyRange(Keys.feed(floor[0] + 1, 0), END), stored -> {
            long number = Keys.feedCommit(stored.key());
            if (number != floor[0]
                    && (commit.writes().size() >= LabelScan.BATCH || FeedRecord.timeOf(stored.value()) > cutoff)) {
                return false;
            }
            floor[0] = number;
            commit.writes().delete(stored.copyKey());
            return true;
        });
        int trimmed = commit.writes().size();
        if (trimmed > 0) {
            commit.writes().put(FLOOR, Counters.encode(floor[0]));
            commit.guard(Catalog.RULES_GUARD, Commit.Mode.CHECK, snapshot.number());
            engine.commit(commit);
            job.advance(trimmed);
        }
        return trimmed >= LabelScan.BATCH;
    }
}
