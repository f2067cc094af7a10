package io.cairngraph.maintenance;

import io.cairngraph.StorageException;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Frame;
import io.cairngraph.store.rocks.Watermark;
import io.cairngraph.store.rocks.Watermark.Level;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One unbroken run of an archive's commits, all of one epoch. Its folder holds segments of {@link Frame}s, each named by its
 * first commit; a {@link Watermark} of the last commit and the time up to which there is no other; and for each backup that
 * the commits can be replayed on, an empty file whose name describes it.
 */
record ArchiveRun(Path folder, int number, long epoch) {
    private static final Pattern NAME = Pattern.compile("(\\d{1,9})-([0-7][0-9a-f]{15})");
    private static final Pattern SEGMENT = Pattern.compile("(\\d{1,18})\\.commits");
    private static final Pattern BASE = Pattern.compile("(\\d{1,9})-(\\d{1,18})-(\\d{1,18})\\.base");
    private static final int BUFFER_BYTES = 1 << 16;

    /** A backup, its last commit, and a time by which that had been made. */
    record Base(int backup, long commit, long time) {}

    /** The last whole commit, and where it ends in the last segment. */
    record Tail(Level level, Path segment, long length) {}

    interface Visitor {
        /** False ends the reading. */
        boolean visit(Frame frame) throws IOException;
    }

    /** Oldest first. */
    static List<ArchiveRun> all(Path runs) throws IOException {
        List<ArchiveRun> all = new ArrayList<>();
        for (Matcher name : names(runs, NAME)) {
            all.add(new ArchiveRun(
                    runs.resolve(name.group()), Integer.parseInt(name.group(1)), Long.parseLong(name.group(2), 16)));
        }
        all.sort(Comparator.comparingInt(ArchiveRun::number));
        return all;
    }

    static ArchiveRun create(Path runs, long epoch) throws IOException {
        int number = all(runs).stream().mapToInt(ArchiveRun::number).max().orElse(0) + 1;
        Path folder =
                Files.createDirectory(runs.resolve(number + "-" + HexFormat.of().toHexDigits(epoch)));
        Folders.syncEntries(runs);
        Folders.syncEntries(runs.resolve(".."));
        return new ArchiveRun(folder, number, epoch);
    }

    private static List<Matcher> names(Path folder, Pattern pattern) throws IOException {
        return Folders.list(folder).stream()
                .map(file -> pattern.matcher(file.getFileName().toString()))
                .filter(Matcher::matches)
                .toList();
    }

    Path watermark() {
        return folder.resolve("SYNCED");
    }

    Path segment(long firstCommit) {
        return folder.resolve(firstCommit + ".commits");
    }

    /** By their first commits. */
    NavigableMap<Long, Path> segments() throws IOException {
        NavigableMap<Long, Path> segments = new TreeMap<>();
        names(folder, SEGMENT).forEach(name -> segments.put(Long.valueOf(name.group(1)), folder.resolve(name.group())));
        return segments;
    }

    Path fileOf(Base base) {
        return folder.resolve(base.backup() + "-" + base.commit() + "-" + base.time() + ".base");
    }

    /** Oldest first. */
    List<Base> bases() throws IOException {
        return names(folder, BASE).stream()
                .map(name -> new Base(
                        Integer.parseInt(name.group(1)), Long.parseLong(name.group(2)), Long.parseLong(name.group(3))))
                .sorted(Comparator.comparingInt(Base::backup))
                .toList();
    }

    /** Null if there is no segment. */
    @Nullable
    Tail tail() throws IOException {
        Map.Entry<Long, Path> segment = segments().lastEntry();
        if (segment == null) {
            return null;
        }
        Tail tail = new Tail(new Level(segment.getKey() - 1, 0), segment.getValue(), 0);
        try (InputStream in = open(segment.getValue())) {
            long length = 0;
            for (Frame frame = Frame.readFrom(in); frame != null; frame = Frame.readFrom(in)) {
                length += frame.size();
                if (frame.endsCommit()) {
                    tail = new Tail(new Level(frame.number(), frame.time()), segment.getValue(), length);
                }
            }
        } catch (Frame.DamagedException tornUnlessTheWatermarkIsHigher) {
            // The callers compare the two.
        }
        return tail;
    }

    /** The last commit that it should have, and the time up to which it has them all. */
    Level end() throws IOException {
        List<Level> levels = new ArrayList<>(List.of(Watermark.read(watermark())));
        bases().forEach(base -> levels.add(new Level(base.commit(), base.time())));
        Tail tail = tail();
        levels.add(tail == null ? Level.NONE : tail.level());
        return new Level(
                levels.stream().mapToLong(Level::number).max().orElseThrow(),
                levels.stream().mapToLong(Level::time).max().orElseThrow());
    }

    /** Visits the commits after one number up to another. Throws {@link StorageException} if any is missing or damaged. */
    void read(long after, long upTo, Visitor visitor) throws IOException {
        NavigableMap<Long, Path> segments = segments();
        long last = after;
        for (Path segment : segments.tailMap(Objects.requireNonNullElse(segments.floorKey(after + 1), 0L), true)
                .values()) {
            try (InputStream in = open(segment)) {
                while (last < upTo) {
                    Frame frame = Frame.readFrom(in);
                    if (frame == null) {
                        break;
                    } else if (frame.number() <= after) {
                        continue;
                    } else if (frame.number() != last + 1) {
                        throw gap(last);
                    } else if (!visitor.visit(frame)) {
                        return;
                    }
                    last += frame.endsCommit() ? 1 : 0;
                }
            } catch (Frame.DamagedException e) {
                throw new StorageException(
                        "The archive is damaged: in " + segment + ", " + e.getMessage() + advice(last), e);
            }
        }
        if (last < upTo) {
            throw gap(last);
        }
    }

    private StorageException gap(long last) {
        return new StorageException("The archive has a gap: " + folder + " lacks commit " + (last + 1) + advice(last));
    }

    private static String advice(long last) {
        return ". It can be restored up to commit " + last + ", and from any later backup on.";
    }

    private static InputStream open(Path segment) throws IOException {
        return new BufferedInputStream(new FileInputStream(segment.toFile()), BUFFER_BYTES);
    }
}
