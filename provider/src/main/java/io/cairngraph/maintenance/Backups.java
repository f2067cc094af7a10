package io.cairngraph.maintenance;

import io.cairngraph.StorageException;
import io.cairngraph.engine.DataFolder;
import io.cairngraph.engine.NewEpoch;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.maintenance.Manifest.Item;
import io.cairngraph.store.FolderLock;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Upkeep;
import io.cairngraph.store.rocks.RocksCopies;
import io.cairngraph.store.rocks.RocksStore;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The backups of one space, in a subfolder of a folder of backups.
 *
 * <p>Files are kept under their SHA-256, so backups share what has not changed, and each has a manifest that is written
 * last. RocksDB's own backup engine is not used because from Java it cannot check a backup short of restoring it, and
 * goes on trusting a shared file that has rotted. Here each backup reads back all that it relies on, and copies again
 * whatever is not right.
 */
public final class Backups {
    private static final Logger LOG = LoggerFactory.getLogger(Backups.class);
    private static final String SUFFIX = ".backup";
    private static final String DRAFT = "draft";
    private static final Pattern MANIFEST_NAME = Pattern.compile("[1-9]\\d{0,8}\\" + SUFFIX);
    private static final Pattern OWN_FILE = Pattern.compile("[0-9a-f]{64}|" + DRAFT);
    private static final int BUFFER_SIZE = 1 << 18;

    private static final Map<Path, Object> WRITERS = new ConcurrentHashMap<>();

    private interface Work<R> {
        R run() throws IOException;
    }

    private final String space;
    private final Path folder;
    private final Path files;

    public Backups(Path backups, String space) {
        DataFolder.checkSpaceName(space);
        this.space = space;
        this.folder = backups.resolve(space);
        this.files = folder.resolve("files");
    }

    /** Oldest first. */
    public List<Backup> list() {
        return attempt(() -> {
            List<Backup> all = new ArrayList<>();
            for (int number : numbers()) {
                all.add(Manifest.read(manifest(number)).describe(space, number));
            }
            return all;
        });
    }

    /** Makes a backup of what {@link Maintenance#checkpoint} gave, and deletes that whether or not it succeeds. */
    public Backup add(Path checkpoint) {
        OffsetDateTime taken = OffsetDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS);
        return attempt(() -> {
            try {
                return exclusively(() -> add(checkpoint, taken));
            } finally {
                Folders.delete(checkpoint);
            }
        });
    }

    private Backup add(Path checkpoint, OffsetDateTime taken) throws IOException {
        List<Item> items = new ArrayList<>();
        long copied = 0;
        for (Path source : Folders.list(checkpoint)) {
            Optional<String> lent = hashIfLent(source);
            Item item = new Item(
                    lent.isPresent() ? lent.get() : hash(source, OutputStream.nullOutputStream()),
                    Files.size(source),
                    source.getFileName().toString());
            if (lent.isEmpty() && !isIntact(item)) {
                copy(source, files.resolve(DRAFT));
                Folders.rename(files.resolve(DRAFT), stored(item));
                check(item);
                copied += item.size();
            }
            items.add(item);
        }
        if (items.isEmpty()) {
            throw new StorageException(
                    "Cannot back up " + checkpoint + ": it is missing, or this user cannot read it.");
        }
        int number = numbers().stream().reduce(0, Math::max) + 1;
        Manifest manifest = new Manifest(taken, copied, items);
        manifest.write(manifest(number));
        Folders.syncEntries(folder.toAbsolutePath().resolve(".."));
        return manifest.describe(space, number);
    }

    /** For {@link Upkeep#copyOnto}. It lends only a backup that was made that way, and has just been read back whole. */
    void lendNewest(Path target) {
        attempt(() -> {
            for (Item item : itemsToLend()) {
                Path file = target.resolve(item.name());
                if (!item.name().endsWith(".sst") || !link(file, stored(item))) {
                    Files.copy(stored(item), file);
                }
            }
            return target;
        });
    }

    private List<Item> itemsToLend() throws IOException {
        List<Integer> numbers = numbers();
        try {
            List<Item> items = numbers.isEmpty()
                    ? List.of()
                    : Manifest.read(manifest(numbers.get(numbers.size() - 1))).items();
            if (items.stream().anyMatch(item -> item.name().equals(Upkeep.OUTLINE))) {
                for (Item item : items) {
                    check(item);
                }
                return items;
            }
        } catch (StorageException e) {
            LOG.warn("The next backup in {} is a whole copy. {}", folder, e.getMessage());
        }
        return List.of();
    }

    /** False where the file system or the user's rights allow none. */
    private static boolean link(Path link, Path target) {
        try {
            Files.createSymbolicLink(link, target.toRealPath());
            return true;
        } catch (IOException | UnsupportedOperationException copiedInstead) {
            return false;
        }
    }

    private Optional<String> hashIfLent(Path file) throws IOException {
        Path real = Files.isSymbolicLink(file) ? file.toRealPath() : null;
        return real != null && files.toRealPath().equals(real.getParent())
                ? Optional.of(real.getFileName().toString())
                : Optional.empty();
    }

    /**
     * Reads all of a backup, and throws {@link StorageException} if anything is missing or has changed.
     *
     * @param number empty for the newest
     */
    public Backup check(OptionalInt number) {
        return attempt(() -> {
            int chosen = choose(number);
            Manifest manifest = Manifest.read(manifest(chosen));
            for (Item item : manifest.items()) {
                check(item);
            }
            return manifest.describe(space, chosen);
        });
    }

    /**
     * Makes a space from a backup, in a new epoch. Until the whole backup has been copied and checked, nothing is replaced.
     *
     * @param number empty for the newest
     * @param data the data folder, which is made if need be
     * @param overwrite whether a space of that name, which must not be open, may be replaced
     */
    public Backup restore(OptionalInt number, Path data, String asSpace, boolean overwrite) {
        return restore(number, () -> DataFolder.claim(data), asSpace, overwrite);
    }

    /** As {@link #restore(OptionalInt, Path, String, boolean)}, in a home that is asked for once the backup is found. */
    public Backup restore(OptionalInt number, Supplier<SpaceHome> home, String asSpace, boolean overwrite) {
        return attempt(() -> {
            int chosen = choose(number);
            Backup backup = Manifest.read(manifest(chosen)).describe(space, chosen);
            home.get().install(asSpace, overwrite, target -> {
                unpack(chosen, target);
                RocksCopies.using(target, RocksStore.Opening.EXISTING, store -> {
                    NewEpoch.begin(store, false);
                    return backup;
                });
            });
            return backup;
        });
    }

    /** Copies a backup's files into a folder, synced and checked. */
    Backup unpack(int number, Path target) throws IOException {
        Manifest manifest = Manifest.read(manifest(number));
        for (Item item : manifest.items()) {
            if (!Files.exists(stored(item))
                    || !copy(stored(item), target.resolve(item.name())).equals(item.hash())) {
                throw Manifest.damaged(stored(item));
            }
        }
        Files.deleteIfExists(target.resolve(Upkeep.OUTLINE));
        return manifest.describe(space, number);
    }

    /** Deletes all but the newest backups, and the files that only they needed. Returns how many went. */
    public int keepNewest(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("At least one backup must be kept, but " + count + " were asked for.");
        }
        return attempt(() -> {
            List<Integer> numbers = numbers();
            return delete(numbers.subList(0, Math.max(0, numbers.size() - count)));
        });
    }

    /** Deletes some backups, and the files that no other needs. */
    int delete(List<Integer> surplus) throws IOException {
        return exclusively(() -> {
            Set<Path> needed = new HashSet<>();
            for (int number : numbers()) {
                if (!surplus.contains(number)) {
                    Manifest.read(manifest(number)).items().forEach(item -> needed.add(stored(item)));
                }
            }
            for (int number : surplus) {
                Files.deleteIfExists(manifest(number));
            }
            for (Path file : Folders.list(files)) {
                if (!needed.contains(file)
                        && OWN_FILE.matcher(file.getFileName().toString()).matches()) {
                    Files.delete(file);
                }
            }
            return surplus.size();
        });
    }

    List<Integer> numbers() throws IOException {
        return Folders.list(folder).stream()
                .map(file -> file.getFileName().toString())
                .filter(MANIFEST_NAME.asMatchPredicate())
                .map(name -> Integer.valueOf(name.replace(SUFFIX, "")))
                .sorted()
                .toList();
    }

    private int choose(OptionalInt number) throws IOException {
        List<Integer> numbers = numbers();
        if (numbers.isEmpty()) {
            throw new IllegalArgumentException("There is no backup of the space " + space + " in " + folder + ".");
        }
        if (number.isPresent() && !numbers.contains(number.getAsInt())) {
            throw new IllegalArgumentException(
                    folder + " has no backup " + number.getAsInt() + ". It has " + numbers + ".");
        }
        return number.orElse(numbers.get(numbers.size() - 1));
    }

    private Path manifest(int number) {
        return folder.resolve(number + SUFFIX);
    }

    private Path stored(Item item) {
        return files.resolve(item.hash());
    }

    private boolean isIntact(Item item) throws IOException {
        return Files.exists(stored(item))
                && hash(stored(item), OutputStream.nullOutputStream()).equals(item.hash());
    }

    private void check(Item item) throws IOException {
        if (!isIntact(item)) {
            throw Manifest.damaged(stored(item));
        }
    }

    /** Returns the hash of what was read, once the copy is synced. */
    private static String copy(Path source, Path target) throws IOException {
        try (FileOutputStream out = new FileOutputStream(target.toFile())) {
            String hash = hash(source, out);
            out.getFD().sync();
            return hash;
        }
    }

    private static String hash(Path file, OutputStream copy) throws IOException {
        MessageDigest digest = Manifest.newDigest();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            byte[] buffer = new byte[BUFFER_SIZE];
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                copy.write(buffer, 0, length);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Within this process one waits for another. */
    private <R> R exclusively(Work<R> work) throws IOException {
        Files.createDirectories(files);
        synchronized (WRITERS.computeIfAbsent(folder.toRealPath(), any -> new Object())) {
            try (FolderLock lock = FolderLock.tryLock(folder.resolve("lock"))) {
                if (lock == null) {
                    throw new StorageException("Another process is writing to the backups in " + folder + ".");
                }
                return work.run();
            }
        }
    }

    private <R> R attempt(Work<R> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new StorageException("Cannot use the backups in " + folder + ": " + e, e);
        }
    }
}
