package io.cairngraph.maintenance;

import io.cairngraph.engine.Engine;
import io.cairngraph.maintenance.ArchiveRun.Base;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Frame;
import io.cairngraph.store.rocks.RocksCopies;
import io.cairngraph.store.rocks.Watermark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.TimeUnit;

/** Gives an archive a new base backup when one is due, and deletes what it need no longer keep. For one thread. */
final class ArchiveBases {
    private static final long LONGEST_INTERVAL = TimeUnit.DAYS.toMicros(1);
    private static final long LEAST_REPLAY_BYTES = 64 << 20;

    private final Archive archive;
    private final Engine engine;
    private final Maintenance maintenance;
    private final long keepMicros;

    ArchiveBases(Archive archive, Engine engine, Maintenance maintenance, Duration keep) {
        this.archive = archive;
        this.engine = engine;
        this.maintenance = maintenance;
        this.keepMicros = TimeUnit.MICROSECONDS.convert(keep);
    }

    /** @param isWritable whether commits reach the run just now */
    void keepUp(ArchiveRun current, boolean isWritable) throws IOException {
        // First, since that may make the room that a new base needs.
        prune(current);
        if (isWritable && isDue(current)) {
            take(current);
        }
    }

    /** Bases bound both the time that a restore takes and how much more than was asked for is kept. */
    private boolean isDue(ArchiveRun run) throws IOException {
        List<Base> bases = run.bases();
        if (bases.isEmpty()
                || !archive.backups
                        .numbers()
                        .contains(bases.get(bases.size() - 1).backup())) {
            return true;
        }
        Base newest = bases.get(bases.size() - 1);
        if (Watermark.read(run.watermark()).number() <= newest.commit()) {
            return false;
        }
        long replayBytes = run.segments().tailMap(newest.commit(), false).values().stream()
                .mapToLong(segment -> segment.toFile().length())
                .sum();
        return Frame.micros(Instant.now()) - newest.time() > Math.min(LONGEST_INTERVAL, keepMicros / 4)
                || replayBytes > Math.max(LEAST_REPLAY_BYTES, storeBytes());
    }

    long storeBytes() {
        return engine.store().upkeep().statistics().getOrDefault("fileBytes", 0L);
    }

    private void take(ArchiveRun run) throws IOException {
        Path checkpoint = maintenance.checkpointFor(archive.backups);
        try {
            long time = Frame.micros(Instant.now());
            long commit = RocksCopies.lastCommit(checkpoint);
            // The checkpoint may hold commits that a power cut could still take from the store.
            engine.store().commits().syncAll();
            Files.createFile(run.fileOf(new Base(archive.backups.add(checkpoint).number(), commit, time)));
            Folders.syncEntries(run.folder());
        } finally {
            Folders.delete(checkpoint);
        }
    }

    /** An earlier run goes only once the current one can be restored. */
    private void prune(ArchiveRun current) throws IOException {
        long cutoff = engine.clock().settled() - keepMicros;
        boolean replaced = !current.bases().isEmpty();
        for (ArchiveRun run : ArchiveRun.all(archive.runs)) {
            List<Base> bases = run.bases();
            if (replaced
                    && run.number() < current.number()
                    && Watermark.read(run.watermark()).time() < cutoff
                    && run.end().time() < cutoff) {
                delete(run, bases);
                Folders.delete(run.folder());
                continue;
            }
            int needless =
                    (int) bases.stream().filter(base -> base.time() <= cutoff).count() - 1;
            if (needless > 0) {
                delete(run, bases.subList(0, needless));
                NavigableMap<Long, Path> segments = run.segments();
                Map.Entry<Long, Path> first =
                        segments.floorEntry(bases.get(needless).commit() + 1);
                for (Path segment :
                        segments.headMap(first == null ? 0 : first.getKey()).values()) {
                    Files.delete(segment);
                }
            }
        }
    }

    private void delete(ArchiveRun run, List<Base> bases) throws IOException {
        archive.backups.delete(bases.stream().map(Base::backup).toList());
        for (Base base : bases) {
            Files.delete(run.fileOf(base));
        }
    }
}
