package io.cairngraph.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A lock file that keeps other processes, and others in this one, out of a folder. */
public final class FolderLock implements Closeable {
    /** Closing any channel on a file drops this process's lock on it, so a second one must never be opened. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private FolderLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Makes the file and its folder if need be. Null if anyone holds it. */
    public static @Nullable FolderLock tryLock(Path path) throws IOException {
        Path file = Files.createDirectories(path.toAbsolutePath().getParent())
                .toRealPath()
                .resolve(path.getFileName());
        if (!LOCKED.add(file)) {
            return null;
        }
        FolderLock lock;
        try {
            lock = new FolderLock(file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        } catch (IOException e) {
            LOCKED.remove(file);
            throw e;
        }
        boolean held = false;
        try {
            held = lock.channel.tryLock() != null;
            return held ? lock : null;
        } finally {
            if (!held) {
                lock.close();
            }
        }
    }

    /** For a path without links in it. */
    public static boolean isHeldByThisProcess(Path file) {
        return LOCKED.contains(file);
    }

    /** May be called twice. */
    @Override
    public synchronized void close() throws IOException {
        if (channel.isOpen()) {
            try {
                channel.close();
            } finally {
                LOCKED.remove(file);
            }
        }
    }
}
