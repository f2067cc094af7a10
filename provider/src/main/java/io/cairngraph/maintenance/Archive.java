package io.cairngraph.maintenance;

import io.cairngraph.StorageException;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.NewEpoch;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.maintenance.ArchiveRun.Base;
import io.cairngraph.store.Frame;
import io.cairngraph.store.rocks.CommitStream;
import io.cairngraph.store.rocks.Replayer;
import io.cairngraph.store.rocks.RocksCopies;
import io.cairngraph.store.rocks.RocksStore;
import io.cairngraph.store.rocks.Watermark.Level;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What {@code cairn.archive} keeps of one space: {@link Backups}, and beside them every commit since. It can be read while
 * a graph is adding to it.
 */
public final class Archive {
    /** A stretch of history that can be restored to any commit or moment in it. */
    public record Span(String space, long firstCommit, Instant from, long lastCommit, Instant until) {
        /** As the services give it. */
        public Map<String, Object> toMap() {
            Map<String, Object> map = new LinkedHashMap<>();
            map.put("space", space);
            map.put("firstCommit", firstCommit);
            map.put("from", from.toString());
            map.put("lastCommit", lastCommit);
            map.put("until", until.toString());
            return map;
        }
    }

    /**
     * What a restore gave.
     *
     * @param base the backup that the commits were replayed on
     * @param time when the last commit was made, or else the backup
     */
    public record Restored(Backup base, long commit, Instant time) {
        /** As the services give it. */
        public Map<String, Object> toMap() {
            Map<String, Object> map = base.toMap();
            map.put("commit", commit);
            map.put("time", time.toString());
            return map;
        }
    }

    private record Extent(ArchiveRun run, List<Base> bases, Level end) {}

    private record Plan(ArchiveRun run, Base base, long upTo) {}

    private interface Work<R> {
        R run() throws IOException;
    }

    final Backups backups;
    final Path runs;
    private final String space;

    public Archive(Path folder, String space) {
        this.backups = new Backups(folder, space);
        this.runs = folder.resolve(space).resolve("commits");
        this.space = space;
    }

    /** Oldest first. A restore, a promotion or commits that were lost to the archive start another. */
    public List<Span> spans() {
        return attempt(() -> extents().stream().map(this::describe).toList());
    }

    /**
     * The point that a user means, or empty for a plain backup. One who names neither means the newest state in the folder.
     *
     * @param until as {@link RestorePoint#parse} reads it
     */
    public Optional<RestorePoint> choosePoint(Optional<String> until, OptionalInt backup) {
        if (until.isPresent() && backup.isPresent()) {
            throw new IllegalArgumentException("Give a point to restore until or a backup's number, not both.");
        }
        return until.map(RestorePoint::parse)
                .or(() -> backup.isEmpty() && isNewerThanItsBackups()
                        ? Optional.of(RestorePoint.NEWEST)
                        : Optional.empty());
    }

    private boolean isNewerThanItsBackups() {
        List<Span> spans = spans();
        return !spans.isEmpty()
                && backups.list().stream()
                        .noneMatch(backup -> backup.taken()
                                .toInstant()
                                .isAfter(spans.get(spans.size() - 1).until()));
    }

    /** Reads every commit, and throws {@link StorageException} if one is missing or has changed. */
    public List<Span> check() {
        return attempt(() -> {
            List<Extent> extents = extents();
            for (Extent extent : extents) {
                extent.run().read(extent.bases().get(0).commit(), extent.end().number(), frame -> true);
            }
            return extents.stream().map(this::describe).toList();
        });
    }

    /** Reads all that a restore would, and throws as it would. */
    public void check(RestorePoint point) {
        attempt(() -> {
            Plan plan = plan(point);
            plan.run().read(plan.base().commit(), plan.upTo(), frame -> point.admits(frame.number(), frame.time()));
            return backups.check(OptionalInt.of(plan.base().backup()));
        });
    }

    /**
     * Makes a space as it was at one point, in a new epoch. Until all of that has been done, nothing is replaced.
     *
     * @param data the data folder, which is made if need be
     * @param overwrite whether a space of that name, which must not be open, may be replaced
     * @throws IllegalArgumentException if the point lies in no span
     */
    public Restored restore(RestorePoint point, Path data, String asSpace, boolean overwrite) {
        return restore(point, () -> DataFolder.claim(data), asSpace, overwrite);
    }

    /** As {@link #restore(RestorePoint, Path, String, boolean)}, in a home that is asked for once the point is found. */
    public Restored restore(RestorePoint point, Supplier<SpaceHome> home, String asSpace, boolean overwrite) {
        Plan plan = attempt(() -> plan(point));
        List<Restored> restored = new ArrayList<>();
        home.get().install(asSpace, overwrite, target -> {
            Backup base = backups.unpack(plan.base().backup(), target);
            Level last = RocksCopies.using(
                    target, RocksStore.Opening.EXISTING, store -> attempt(() -> replay(plan, point, store)));
            restored.add(new Restored(base, last.number(), Frame.instant(last.time())));
        });
        return restored.get(0);
    }

    private Level replay(Plan plan, RestorePoint point, RocksStore store) throws IOException {
        try (Replayer replayer = CommitStream.of(store).replayer()) {
            if (replayer.last() != plan.base().commit()) {
                throw Manifest.damaged(plan.run().fileOf(plan.base()));
            }
            long[] time = {plan.base().time()};
            plan.run().read(replayer.last(), plan.upTo(), frame -> {
                boolean wanted = point.admits(frame.number(), frame.time());
                if (wanted) {
                    replayer.apply(frame);
                    time[0] = frame.time();
                }
                return wanted;
            });
            replayer.publish();
            Level last = new Level(replayer.last(), time[0]);
            NewEpoch.begin(store, false);
            return last;
        }
    }

    /** Epochs share commit numbers, and then the newest counts. */
    private Plan plan(RestorePoint point) throws IOException {
        List<Extent> extents = extents();
        if (extents.isEmpty()) {
            throw new IllegalArgumentException("There is no archive of the space " + space + " in " + runs.getParent()
                    + ". A graph keeps one only with the setting cairn.archive.");
        }
        for (int i = extents.size() - 1; i >= 0; i--) {
            Extent extent = extents.get(i);
            Level end = extent.end();
            List<Base> bases = extent.bases().stream()
                    .filter(base -> point.admits(base.commit(), base.time()))
                    .toList();
            if (!bases.isEmpty()
                    && (point.equals(RestorePoint.NEWEST)
                            || point.commit() <= end.number()
                            || point.micros() <= end.time())) {
                return new Plan(extent.run(), bases.get(bases.size() - 1), Math.min(point.commit(), end.number()));
            }
        }
        throw new IllegalArgumentException("The archive cannot restore " + space + " until " + point + ". It spans "
                + extents.stream()
                        .map(this::describe)
                        .map(span -> span.from() + " to " + span.until() + " (commits " + span.firstCommit() + " to "
                                + span.lastCommit() + ")")
                        .collect(Collectors.joining(", and "))
                + ". Choose a point in that, or none for the newest.");
    }

    private List<Extent> extents() throws IOException {
        List<Integer> present = backups.numbers();
        List<Extent> extents = new ArrayList<>();
        for (ArchiveRun run : ArchiveRun.all(runs)) {
            List<Base> bases = run.bases().stream()
                    .filter(base -> present.contains(base.backup()))
                    .toList();
            if (!bases.isEmpty()) {
                extents.add(new Extent(run, bases, run.end()));
            }
        }
        return extents;
    }

    private Span describe(Extent extent) {
        Base first = extent.bases().get(0);
        return new Span(
                space,
                first.commit(),
                Frame.instant(first.time()),
                extent.end().number(),
                Frame.instant(extent.end().time()));
    }

    private <R> R attempt(Work<R> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new StorageException("Cannot use the archive in " + runs + ": " + e, e);
        }
    }
}
