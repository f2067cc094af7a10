package io.cairngraph.engine;

import io.cairngraph.StorageException;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.codec.Bytes;
import io.cairngraph.store.RocksStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A data folder: a marker file that names the format, and under {@code spaces} one store for each space. Everything that
 * can be checked is checked before the store is opened, because opening it rewrites some of its files.
 */
public final class DataFolder {
    public static final String DEFAULT_SPACE = "default";

    private static final String MARKER = "CAIRN";
    private static final Pattern SPACE_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");
    /** What may be in a folder that is otherwise new. */
    private static final Pattern HARMLESS = Pattern.compile("\\..*|lost\\+found|server|" + MARKER + "\\..*");
    /** Closing any channel on a file drops this process's lock on it, so a second one must never be opened. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    /** An open space, and the lock that keeps others out of it. */
    public record OpenSpace(Engine engine, Path lockFile, FileChannel lock) implements AutoCloseable {
        @Override
        public void close() {
            try {
                engine.close();
            } finally {
                unlock(lockFile, lock);
            }
        }
    }

    private final Path root;

    private DataFolder(Path root) {
        this.root = root;
    }

    /** Checks that the folder is Cairn's, or makes it so if it is missing or empty. */
    public static DataFolder claim(Path directory) {
        try {
            if (Files.exists(directory) && !Files.isDirectory(directory)) {
                throw new StorageException("Cannot open " + directory + ": it is a file, and a graph needs a folder.");
            }
            Path marker = directory.resolve(MARKER);
            if (!Files.exists(marker)) {
                mark(directory, marker);
            }
            SpaceHeader.checkFormat(new String(Files.readAllBytes(marker), StandardCharsets.UTF_8), directory);
            return new DataFolder(directory.toRealPath());
        } catch (IOException e) {
            throw unusable(directory, e);
        }
    }

    private static void mark(Path directory, Path marker) throws IOException {
        Files.createDirectories(directory);
        try (Stream<Path> files = Files.list(directory)) {
            Optional<String> foreign = files.map(file -> file.getFileName().toString())
                    .filter(name -> !HARMLESS.matcher(name).matches())
                    .findFirst();
            if (foreign.isPresent() && !Files.exists(marker)) {
                throw new StorageException(
                        "Cannot open " + directory + ": it is not a Cairn graph, and it is not empty (it has "
                                + foreign.get() + "). Choose an empty or new folder.");
            }
        }
        Path draft = directory.resolve(MARKER + "." + UUID.randomUUID());
        Files.writeString(
                draft, SpaceHeader.formatName() + "\n", StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        Files.move(draft, marker, StandardCopyOption.ATOMIC_MOVE);
    }

    public static void checkSpaceName(String name) {
        if (!SPACE_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("\"" + name
                    + "\" cannot name a space: use a letter followed by up to 63 letters, digits or underscores.");
        }
    }

    public Path spaceDirectory(String name) {
        checkSpaceName(name);
        return root.resolve("spaces").resolve(name);
    }

    /**
     * Opens a space, and makes it if it is not there.
     *
     * @param partitions for a new space, where 1 is the default; if given for an existing one, it must agree
     */
    public OpenSpace open(String name, Memory memory, boolean sync, OptionalInt partitions) {
        Path directory = spaceDirectory(name);
        Path lockFile = directory.resolveSibling(name + ".lock");
        FileChannel lock = lock(lockFile);
        RocksStore store = null;
        try {
            // Tells a space whose making was cut short, and may start again, from one that has lost its files.
            Path unfinished = directory.resolveSibling(name + ".new");
            if (!Files.exists(directory)) {
                Files.write(unfinished, Bytes.EMPTY);
            }
            boolean create = Files.exists(unfinished);
            store = RocksStore.open(directory, memory.nativeMemory(), sync, create);
            if (create) {
                SpaceHeader.initialize(store, partitions.orElse(1));
                Files.delete(unfinished);
            }
            SpaceHeader header = SpaceHeader.read(store, directory);
            if (partitions.orElse(header.partitions()) != header.partitions()) {
                throw new IllegalArgumentException("cairn.partitions is " + partitions.getAsInt() + ", but the space "
                        + name + " was made with " + header.partitions() + ", which cannot change.");
            }
            return new OpenSpace(new Engine(store, header, memory), lockFile, lock);
        } catch (IOException | RuntimeException e) {
            if (store != null) {
                store.close();
            }
            unlock(lockFile, lock);
            throw e instanceof RuntimeException unchecked ? unchecked : unusable(directory, e);
        }
    }

    private FileChannel lock(Path file) {
        if (!LOCKED.add(file)) {
            throw new StorageException(
                    "Cannot open " + root + ": it is locked, because this program already has it open.");
        }
        try {
            Files.createDirectories(file.getParent());
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                unlock(file, channel);
                throw new StorageException("Cannot open " + root
                        + ": it is locked by another process. Stop that one, or connect to it if it is a server.");
            }
            return channel;
        } catch (IOException e) {
            LOCKED.remove(file);
            throw unusable(root, e);
        }
    }

    private static void unlock(Path file, FileChannel channel) {
        if (channel.isOpen()) {
            try {
                channel.close();
            } catch (IOException e) {
                throw unusable(file, e);
            } finally {
                LOCKED.remove(file);
            }
        }
    }

    private static StorageException unusable(Path path, Exception cause) {
        String reason = cause instanceof AccessDeniedException
                ? "this user has no permission for " + cause.getMessage()
                : cause.toString();
        return new StorageException("Cannot open " + path + ": " + reason, cause);
    }
}
