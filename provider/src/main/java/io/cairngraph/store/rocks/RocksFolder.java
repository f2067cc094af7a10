package io.cairngraph.store.rocks;

import io.cairngraph.StorageException;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/**
 * A RocksDB's folder, and the files that Cairn adds to it.
 *
 * <p>RocksDB takes a manifest that ends early for one that a crash cut short, forgets the files that the lost end named,
 * and deletes them. So a clean close leaves a seal with the manifest's length and checksum, which the next open checks
 * first. A manifest only grows, so an old seal stays true for as long as its manifest exists.
 */
final class RocksFolder {
    static final String STAGED_PREFIX = "staged-";
    private static final String SEAL = "SEAL";
    private static final Pattern SEAL_TEXT = Pattern.compile("(MANIFEST-\\d+) (\\d{1,9}) (\\d{1,10})\n");

    final Path path;
    private final AtomicLong stagedFiles = new AtomicLong();

    RocksFolder(Path path) {
        this.path = path;
    }

    /** RocksDB's Java binding hands paths over in modified UTF-8, so it would look for another folder than this. */
    static void checkUsable(Path path) {
        path.toString()
                .codePoints()
                .filter(Character::isSupplementaryCodePoint)
                .findFirst()
                .ifPresent(point -> {
                    throw new StorageException("Cannot keep a graph in " + path
                            + ": RocksDB cannot use a path with the character " + Character.toString(point)
                            + ", or any other above U+FFFF. Choose or rename to a path without it.");
                });
    }

    /** A name for a file or folder that the next open deletes. */
    Path newStagedPath() {
        return path.resolve(STAGED_PREFIX + stagedFiles.incrementAndGet());
    }

    void deleteStaged() throws IOException {
        for (Path file : Folders.list(path)) {
            if (file.getFileName().toString().startsWith(STAGED_PREFIX)) {
                // Another process may be copying a checkpoint, and must find all of it or none.
                Folders.delete(Files.move(file, path.resolve(STAGED_PREFIX + UUID.randomUUID())));
            }
        }
    }

    /** Opening deletes the logs, with whatever could still be read from them by other means. */
    void keepCopiesOfLogs() throws IOException {
        for (Path log : logs()) {
            Files.copy(log, path.resolve("damaged-" + log.getFileName()), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Says which commits were synced. */
    Path watermark() {
        return path.resolve("SYNCED");
    }

    void checkHasSynced(long lastCommit) throws IOException {
        long synced = Watermark.read(watermark()).number();
        if (lastCommit < synced) {
            throw refusal(
                    "its .log files have lost commits that were synced: they reach " + lastCommit + " of " + synced);
        }
    }

    /** Oldest first. */
    List<Path> logs() throws IOException {
        return files("\\d+\\.log").stream()
                .sorted(Comparator.comparingLong(RocksFolder::numberOf))
                .toList();
    }

    static long numberOf(Path log) {
        return Long.parseLong(log.getFileName().toString().replace(".log", ""));
    }

    List<Path> files(String pattern) throws IOException {
        Pattern names = Pattern.compile(pattern);
        return Folders.list(path).stream()
                .filter(file -> names.matcher(file.getFileName().toString()).matches())
                .toList();
    }

    StorageException refusal(String detail) {
        return new StorageException("Cannot open " + path + ": " + damaged(detail));
    }

    /** Not synced: a seal that a power cut spoils is ignored. */
    void seal() throws IOException {
        String name = Files.readString(path.resolve("CURRENT")).strip();
        byte[] manifest = Files.readAllBytes(path.resolve(name));
        Files.writeString(
                path.resolve(SEAL), name + " " + manifest.length + " " + checksum(manifest, manifest.length) + "\n");
    }

    /** RocksDB would say so too, but only after making folders in it. */
    void checkHoldsStore() {
        if (Files.notExists(path.resolve("CURRENT"))) {
            throw refusal("its file CURRENT is missing");
        }
    }

    void checkSeal() throws IOException {
        Path file = path.resolve(SEAL);
        Matcher seal = SEAL_TEXT.matcher(Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "");
        if (seal.matches() && Files.exists(path.resolve(seal.group(1)))) {
            byte[] manifest = Files.readAllBytes(path.resolve(seal.group(1)));
            int length = Integer.parseInt(seal.group(2));
            if (manifest.length < length || checksum(manifest, length) != Long.parseLong(seal.group(3))) {
                throw refusal(seal.group(1) + " is not as it was when the graph was closed");
            }
        }
    }

    private static long checksum(byte[] bytes, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return checksum.getValue();
    }

    StorageException failure(String verb, Exception cause) {
        return new StorageException("Cannot " + verb + " " + path + ": " + diagnose(cause), cause);
    }

    private static String diagnose(Exception e) {
        String message = String.valueOf(e.getMessage());
        if (message.contains("/LOCK")) {
            return "it is locked, because this or another process has it open.";
        }
        Status status = e instanceof RocksDBException rocks ? rocks.getStatus() : null;
        if (status == null) {
            return e.toString();
        }
        return switch (status.getCode()) {
            case Corruption, NotFound, InvalidArgument, NotSupported -> damaged(message);
            default -> message.contains("No such file") ? damaged(message) : message;
        };
    }

    private static String damaged(String detail) {
        return "it is damaged (" + detail + "). Restore it from a backup.";
    }
}
