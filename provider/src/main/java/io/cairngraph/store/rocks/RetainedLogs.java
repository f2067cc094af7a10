package io.cairngraph.store.rocks;

import io.cairngraph.store.Folders;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files that a {@link CommitStream} is read from: the write-ahead logs, which RocksDB moves aside once they are
 * flushed, and links to ingested files, which bypass the logs. Safe for many threads.
 */
final class RetainedLogs {
    /** Where RocksDB moves the logs. */
    static final String FLUSHED = "archive";

    /** The commit, its time, the file's position among that commit's, and their count. */
    private static final Pattern LINK = Pattern.compile("(\\d+)-(\\d+)-\\d+-(\\d+)\\.ingested");

    /** What one commit ingested, in order. */
    record Ingest(long time, int count, List<Path> files) {}

    private final RocksFolder folder;
    private final Path flushed;
    private final Path links;
    private final NavigableMap<Long, Ingest> ingests = new TreeMap<>();
    private final NavigableMap<Long, Long> firstCommits = new TreeMap<>();

    /** Links are made before their ingest, so any past the store's last commit are of one that never happened. */
    RetainedLogs(RocksFolder folder, Path links, long lastCommit) throws IOException {
        this.folder = folder;
        this.flushed = folder.path.resolve(FLUSHED);
        this.links = links;
        for (Path file : Folders.list(links)) {
            Matcher name = LINK.matcher(file.getFileName().toString());
            if (name.matches() && Long.parseLong(name.group(1)) > lastCommit) {
                Files.delete(file);
                Folders.syncEntries(links);
            } else if (name.matches()) {
                note(
                        Long.parseLong(name.group(1)),
                        Long.parseLong(name.group(2)),
                        Integer.parseInt(name.group(3)),
                        file);
            }
        }
    }

    void link(long number, long time, List<Path> files) throws IOException {
        for (int i = 0; i < files.size(); i++) {
            String position = Integer.toString(1_000_000_000 + i).substring(1);
            Path link = links.resolve(number + "-" + time + "-" + position + "-" + files.size() + ".ingested");
            try {
                Files.createLink(link, files.get(i));
            } catch (IOException | UnsupportedOperationException noLinksHere) {
                Files.copy(files.get(i), link);
            }
            note(number, time, files.size(), link);
        }
        Folders.syncEntries(links);
    }

    private synchronized void note(long number, long time, int count, Path file) {
        ingests.computeIfAbsent(number, any -> new Ingest(time, count, new ArrayList<>()))
                .files()
                .add(file);
    }

    /** Null unless the commit was an ingest, and all its files are kept. */
    synchronized @Nullable Ingest ingest(long number) {
        Ingest ingest = ingests.get(number);
        return ingest != null && ingest.files().size() == ingest.count() ? ingest : null;
    }

    /** The logs' own numbers. The live ones are listed first, so that none is missed while it moves. */
    NavigableSet<Long> logs() throws IOException {
        NavigableSet<Long> numbers = new TreeSet<>();
        folder.logs().forEach(log -> numbers.add(RocksFolder.numberOf(log)));
        flushedLogs().forEach(log -> numbers.add(RocksFolder.numberOf(log)));
        return numbers;
    }

    private List<Path> flushedLogs() throws IOException {
        return new RocksFolder(flushed).logs();
    }

    /** Null if it is gone. */
    @Nullable
    LogFile open(long log) throws IOException {
        String digits = Long.toString(log);
        String name = "0".repeat(Math.max(0, 6 - digits.length())) + digits + ".log";
        for (Path place : List.of(folder.path, flushed)) {
            try {
                return new LogFile(place.resolve(name));
            } catch (FileNotFoundException e) {
                if (Files.exists(place.resolve(name))) {
                    throw e;
                }
            }
        }
        return null;
    }

    /** The last log that starts at or before a commit, or -1. */
    synchronized long logOf(long commit) throws IOException {
        for (long log : logs().descendingSet()) {
            if (!firstCommits.containsKey(log)) {
                try (LogFile file = open(log)) {
                    long first = file == null ? -1 : file.nextCommit(null);
                    if (first < 0) {
                        continue;
                    }
                    firstCommits.put(log, first);
                }
            }
            if (firstCommits.getOrDefault(log, Long.MAX_VALUE) <= commit) {
                return log;
            }
        }
        return -1;
    }

    /**
     * Deletes what holds only commits up to a number, or with {@link Long#MAX_VALUE} all that the store itself can spare.
     *
     * @return the bytes that are left
     */
    synchronized long discardUpTo(long commit) throws IOException {
        long left = 0;
        List<Path> logs = flushedLogs();
        long needed = commit == Long.MAX_VALUE || logs.isEmpty() ? Long.MAX_VALUE : logOf(commit + 1);
        for (Path log : logs) {
            if (RocksFolder.numberOf(log) < needed) {
                Files.deleteIfExists(log);
                firstCommits.remove(RocksFolder.numberOf(log));
            }
            left += log.toFile().length();
        }
        for (Map.Entry<Long, Ingest> ingest : List.copyOf(ingests.entrySet())) {
            for (Path file : ingest.getValue().files()) {
                if (ingest.getKey() <= commit) {
                    Files.deleteIfExists(file);
                }
                left += file.toFile().length();
            }
        }
        ingests.headMap(commit, true).clear();
        return left;
    }
}
