package io.cairngraph.server.access;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import io.cairngraph.engine.DataFolder;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The users on disk: a file, replaced whole under a lock. It is not a database because the command line must be able to
 * change it beside a running server, which is how a lost password is reset.
 */
final class UserFile extends UserStore {
    /** A file lock keeps other processes out, but fails rather than waits for another thread. */
    private static final Object WRITERS = new Object();

    private final Path folder;
    private final Path file;

    UserFile(Path folder) {
        this.folder = folder;
        this.file = folder.resolve("users.json");
    }

    @Override
    Object version() {
        try {
            if (Files.isRegularFile(folder.resolve("..").normalize())) {
                // The graph will refuse a file that was given as its folder, and say so.
                return ABSENT;
            }
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return List.of(attributes.lastModifiedTime(), attributes.size(), String.valueOf(attributes.fileKey()));
        } catch (NoSuchFileException e) {
            return ABSENT;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    Map<String, User> read() {
        try {
            return decode(Files.readAllBytes(file), file);
        } catch (NoSuchFileException e) {
            return new TreeMap<>();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    void update(Consumer<Map<String, User>> change) {
        DataFolder.refuseIfStandby(folder.resolve("..").normalize());
        synchronized (WRITERS) {
            try (FileChannel lock = FileChannel.open(folder.resolve("users.lock"), CREATE, WRITE)) {
                lock.lock();
                Map<String, User> users = read();
                change.accept(users);
                // A temporary file is readable by its owner alone.
                Path next = Files.createTempFile(folder, "users", ".tmp");
                Files.write(next, encode(users), WRITE, SYNC);
                Folders.rename(next, file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
