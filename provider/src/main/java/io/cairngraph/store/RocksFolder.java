package io.cairngraph.store;

import io.cairngraph.StorageException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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
    private static final String STAGED_PREFIX = "staged-";
    private static final String SEAL = "SEAL";
    private static final Pattern SEAL_TEXT = Pattern.compile("(MANIFEST-\\d+) (\\d{1,9}) (\\d{1,10})\n");

    final Path path;
    private final AtomicLong stagedFiles = new AtomicLong();

    RocksFolder(Path path) {
        this.path = path;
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

    void checkLogs() throws IOException {
        for (Path log : logs()) {
            if (LogTail.hasWrongLength(log)) {
                throw refusal("a record in " + log.getFileName() + " has a wrong length");
            }
        }
    }

    private List<Path> logs() throws IOException {
        return Folders.list(path).stream()
                .filter(file -> file.getFileName().toString().matches("\\d+\\.log"))
                .toList();
    }

    private StorageException refusal(String detail) {
        return new StorageException("Cannot open " + path + ": " + damaged(detail));
    }

    /** Not synced: a seal that a power cut spoils is ignored. */
    void seal() throws IOException {
        String name = Files.readString(path.resolve("CURRENT")).strip();
        byte[] manifest = Files.readAllBytes(path.resolve(name));
        Files.writeString(
                path.resolve(SEAL), name + " " + manifest.length + " " + checksum(manifest, manifest.length) + "\n");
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
