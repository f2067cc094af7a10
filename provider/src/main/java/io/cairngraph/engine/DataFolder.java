package io.cairngraph.engine;

import io.cairngraph.StorageException;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.codec.Bytes;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.store.FolderLock;
import io.cairngraph.store.Folders;
import io.cairngraph.store.rocks.CommitStream;
import io.cairngraph.store.rocks.RocksCopies;
import io.cairngraph.store.rocks.RocksStore;
import io.cairngraph.store.rocks.RocksStore.Opening;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A data folder: a marker file that names the format, and under {@code spaces} one store for each space. Everything that
 * can be checked is checked before the store is opened, because opening it rewrites some of its files.
 */
public final class DataFolder implements SpaceHome {
    public static final String DEFAULT_SPACE = "default";

    private static final String MARKER = "CAIRN";
    private static final String STANDBY = "STANDBY";
    private static final String SPACES = "spaces";
    private static final String LOCK = ".lock";
    private static final String UNFINISHED = ".new";
    private static final String REPLACED = ".replaced";
    private static final String SCRAP = ".scrap";
    private static final Pattern SPACE_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,63}");
    /** What may be in a folder that is otherwise new. */
    private static final Pattern HARMLESS = Pattern.compile("\\..*|lost\\+found|server|" + MARKER + "\\..*");

    private final Path root;

    private DataFolder(Path root) {
        this.root = root;
    }

    /** As {@link #claim}, for work that makes no sense on a new graph, such as a backup. */
    public static DataFolder existing(Path directory) {
        if (!Files.exists(directory.resolve(MARKER))) {
            throw new StorageException("There is no Cairn graph in " + directory + ".");
        }
        return claim(directory);
    }

    /** Checks that the folder is Cairn's, or makes it so if it is missing or empty. */
    public static DataFolder claim(Path directory) {
        RocksCopies.checkUsable(directory.toAbsolutePath().normalize());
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
        Folders.write(marker, SpaceHeader.formatName() + "\n");
    }

    public static void checkSpaceName(String name) {
        if (!SPACE_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("\"" + name
                    + "\" cannot name a space: use a letter followed by up to 63 letters, digits or underscores.");
        }
    }

    public Path spaceDirectory(String name) {
        checkSpaceName(name);
        return root.resolve(SPACES).resolve(name);
    }

    @Override
    public boolean isShared() {
        return false;
    }

    @Override
    public List<String> spaceNames() {
        try {
            return Folders.list(root.resolve(SPACES)).stream()
                    .map(path -> path.getFileName().toString().replace(REPLACED, ""))
                    .filter(name -> SPACE_NAME.matcher(name).matches())
                    .distinct()
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    @Override
    public OpenSpace open(String name, Memory memory, boolean sync, OptionalInt partitions) {
        checkName(name);
        Path directory = spaceDirectory(name);
        FolderLock lock = lock(beside(directory, LOCK));
        RocksStore store = null;
        try {
            settle(directory);
            // Tells a space whose making was cut short, and may start again, from one that has lost its files.
            Path unfinished = beside(directory, UNFINISHED);
            if (!Files.exists(directory)) {
                refuseIfStandby(root);
                Files.write(unfinished, Bytes.EMPTY);
            }
            boolean create = Files.exists(unfinished);
            store = RocksStore.open(directory, memory.nativeMemory(), sync, create ? Opening.CREATE : Opening.EXISTING);
            if (create) {
                SpaceHeader.initialize(store, partitions.orElse(1));
                if (!sync) {
                    store.upkeep().flush();
                }
                Files.delete(unfinished);
                Folders.syncEntries(root.resolve(SPACES));
                Folders.syncEntries(root);
            }
            CommitStream stream = CommitStream.of(store);
            standbyRefusal(root).ifPresent(stream::becomeStandby);
            SpaceHeader header = SpaceHeader.read(store, directory);
            header.checkPartitions(partitions, name);
            return new OpenSpace(new Engine(store, header, memory), () -> unlock(lock));
        } catch (IOException | RuntimeException e) {
            RuntimeException failure = e instanceof RuntimeException unchecked ? unchecked : unusable(directory, e);
            try {
                if (store != null) {
                    store.close();
                }
            } catch (StorageException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            } finally {
                unlock(lock);
            }
            throw failure;
        }
    }

    @Override
    public void drop(String name) {
        refuseIfStandby(root);
        dropCopy(name);
    }

    /** As {@link #drop}, also on a standby. */
    public void dropCopy(String name) {
        whileLocked(name, directory -> {
            if (Files.exists(directory)) {
                Folders.rename(directory, beside(directory, SCRAP));
            }
        });
    }

    @Override
    public void install(String name, boolean overwrite, FolderAction fill) {
        refuseIfStandby(root);
        installCopy(name, overwrite, fill);
    }

    /** As {@link #install}, also on a standby. */
    public void installCopy(String name, boolean overwrite, FolderAction fill) {
        checkName(name);
        whileLocked(name, directory -> {
            if (Files.exists(directory) && !overwrite) {
                throw taken(name);
            }
            Path draft = Files.createDirectory(beside(directory, SCRAP));
            fill.run(draft);
            Folders.syncEntries(draft);
            Files.deleteIfExists(beside(directory, UNFINISHED));
            if (Files.exists(directory)) {
                Folders.rename(directory, beside(directory, REPLACED));
            }
            Folders.rename(draft, directory);
        });
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return root.toString();
    }

    /**
     * Lets a space open whose log is damaged, by giving up the commits from the damage on, in a new epoch. It keeps a copy
     * of the log.
     */
    public void salvageLog(String name, Memory memory) {
        refuseIfStandby(root);
        whileLocked(name, directory -> {
            try (RocksStore store = RocksStore.open(directory, memory.nativeMemory(), true, Opening.SALVAGE)) {
                NewEpoch.begin(store, false);
            }
        });
    }

    /** Works on the store of a space that is not open. It takes commits even on a standby. */
    public <R> R withStore(String name, Function<RocksStore, R> work) {
        List<R> result = new ArrayList<>();
        whileLocked(name, directory -> result.add(RocksCopies.using(directory, Opening.EXISTING, work)));
        return result.get(0);
    }

    /**
     * The primary's address, if the folder is a standby's. Whoever opens such a folder can only read, since a commit of its
     * own would take the number of one of the primary's.
     */
    public static Optional<String> primaryOf(Path directory) {
        Path marker = directory.resolve(STANDBY);
        try {
            return Files.exists(marker) ? Optional.of(Files.readString(marker).strip()) : Optional.empty();
        } catch (IOException e) {
            throw unusable(directory, e);
        }
    }

    /** With null, the folder is no longer a standby's. It holds for the spaces that are opened from now on. */
    public void setPrimary(@Nullable String address) throws IOException {
        if (address != null) {
            Folders.write(root.resolve(STANDBY), address + "\n");
        } else {
            Files.deleteIfExists(root.resolve(STANDBY));
            Folders.syncEntries(root);
        }
    }

    /** What a writer is told, if the folder is a standby's. */
    public static Optional<String> standbyRefusal(Path directory) {
        return primaryOf(directory)
                .map(primary -> "This is a standby, which only reads. Send writes to the primary at " + primary + ".");
    }

    public static void refuseIfStandby(Path directory) {
        standbyRefusal(directory).ifPresent(refusal -> {
            throw new IllegalStateException(refusal);
        });
    }

    private void whileLocked(String name, FolderAction action) {
        Path directory = spaceDirectory(name);
        FolderLock lock = lock(beside(directory, LOCK));
        try {
            settle(directory);
            try {
                action.run(directory);
            } finally {
                settle(directory);
            }
        } catch (IOException e) {
            throw new StorageException("Cannot change " + directory + ": " + e, e);
        } finally {
            unlock(lock);
        }
    }

    /** Finishes a drop or an install, or undoes one that was cut short. */
    private static void settle(Path directory) throws IOException {
        Path replaced = beside(directory, REPLACED);
        Path scrap = beside(directory, SCRAP);
        Folders.delete(scrap);
        if (Files.exists(replaced)) {
            Folders.rename(replaced, Files.exists(directory) ? scrap : directory);
            Folders.delete(scrap);
        }
    }

    private static Path beside(Path directory, String suffix) {
        return directory.resolveSibling(directory.getFileName() + suffix);
    }

    private FolderLock lock(Path file) {
        try {
            FolderLock lock = FolderLock.tryLock(file);
            if (lock == null) {
                throw new StorageException(
                        "Cannot open " + root
                                + (FolderLock.isHeldByThisProcess(file)
                                        ? ": it is locked, because this program already has it open."
                                        : ": it is locked by another process. Stop that one, or connect to it if it is a server."));
            }
            return lock;
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    private void unlock(FolderLock lock) {
        try {
            lock.close();
        } catch (IOException e) {
            throw unusable(root, e);
        }
    }

    private static StorageException unusable(Path path, Exception cause) {
        String reason = cause instanceof AccessDeniedException
                ? "this user has no permission for " + cause.getMessage()
                : cause.toString();
        return new StorageException("Cannot open " + path + ": " + reason, cause);
    }
}
