package io.cairngraph.loader.nebula;

import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.TextType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The data folders of all the hosts of one NebulaGraph: finds the schemas, the space, and a replica of each partition. */
final class Installation implements Closeable {
    /** As in {@code cluster/host1/data/storage/nebula/7}. */
    private static final int DEEPEST_SPACE_FOLDER = 5;

    private final LoadOptions options;
    private final Consumer<String> notes;
    private final List<Database> opened = new ArrayList<>();
    /** The folders named {@code nebula/<id>}, by id. Those numbered 0 hold the schemas, or a storage host's bookkeeping. */
    private final Map<Integer, List<Path>> folders = new TreeMap<>();

    Installation(List<Path> roots, LoadOptions options, Consumer<String> notes) throws IOException {
        this.options = options;
        this.notes = notes;
        for (Path root : roots) {
            for (Path folder : spaceFolders(root)) {
                folders.computeIfAbsent(Integer.valueOf(folder.getFileName().toString()), unused -> new ArrayList<>())
                        .add(folder);
            }
        }
    }

    static List<Path> spaceFolders(Path root) throws IOException {
        try (Stream<Path> found = Files.find(
                root.toRealPath(),
                DEEPEST_SPACE_FOLDER,
                (path, attributes) -> attributes.isDirectory()
                        && String.valueOf(path.getFileName()).matches("\\d{1,9}")
                        && path.getParent() != null
                        && path.getParent().endsWith("nebula")
                        && (Files.isDirectory(path.resolve("data"))
                                || Files.isDirectory(path.resolve("checkpoints"))))) {
            return found.sorted().toList();
        }
    }

    Space space() throws IOException {
        Database meta = open(0).stream()
                .filter(database -> database.get(Space.META_MARK) != null)
                .max(Comparator.comparingLong(database -> database.lastCommit(0)))
                .orElseThrow(() -> new LoadException("The schemas of this NebulaGraph" + inSnapshot()
                        + " are missing. Name the meta service's data folder too, or the folder above both."));
        try {
            return Space.read(meta, choose(Space.names(meta)));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new LoadException("The schemas in " + meta.directory() + " are damaged: " + e.getMessage(), e);
        }
    }

    private int choose(Map<Integer, String> names) {
        String wanted = options.get(LoadOption.NEBULA_SPACE);
        List<Integer> candidates = names.keySet().stream()
                .filter(id ->
                        wanted == null ? names.size() == 1 || folders.containsKey(id) : wanted.equals(names.get(id)))
                .toList();
        if (candidates.size() != 1) {
            throw new LoadException(
                    (wanted == null ? "Choose a space" : "There is no space " + TextType.quote(wanted) + ". Choose one")
                            + " with --nebula-space: this NebulaGraph has " + names.values() + ".");
        }
        return candidates.get(0);
    }

    /** For each partition from 1, the replica that is furthest ahead. */
    List<Database> replicas(Space space) throws IOException {
        List<Database> databases = open(space.id());
        List<Database> replicas = new ArrayList<>();
        for (int number = 1; number <= space.partitions(); number++) {
            int partition = number;
            replicas.add(databases.stream()
                    .filter(database -> database.holds(partition))
                    .max(Comparator.comparingLong(database -> database.lastCommit(partition)))
                    .orElseThrow(() -> new LoadException(
                            "Partition " + partition + " of the " + space.partitions() + " of the space " + space.name()
                                    + inSnapshot() + " is missing. Name the data folder of every storage host.")));
        }
        return replicas;
    }

    private String inSnapshot() {
        String snapshot = options.get(LoadOption.NEBULA_SNAPSHOT);
        return snapshot == null ? "" : " in the snapshot " + TextType.quote(snapshot);
    }

    private List<Database> open(int id) throws IOException {
        List<Database> databases = new ArrayList<>();
        for (Path folder : folders.getOrDefault(id, List.of())) {
            Path directory = dataDirectory(folder);
            if (directory != null) {
                boolean live = directory.equals(folder.resolve("data"));
                Path log = live ? logDirectory(id) : null;
                if (live
                        && id != 0
                        && Database.files(log == null ? directory : log, "", ".log")
                                .isEmpty()) {
                    notes.accept(
                            directory
                                    + " has no .log file, so its latest writes may be missing. Copy those files too, or pass --nebula-wal.");
                }
                Database database = new Database(directory, log);
                opened.add(database);
                databases.add(database);
            }
        }
        return databases;
    }

    private @Nullable Path logDirectory(int id) {
        Path root = options.get(LoadOption.NEBULA_WAL);
        return root == null || id == 0 ? null : root.resolve("rocksdb_wal").resolve(String.valueOf(id));
    }

    /** The snapshot that was asked for; else the live data; else the only snapshot, as in a copy of nothing else. */
    private @Nullable Path dataDirectory(Path folder) throws IOException {
        String wanted = options.get(LoadOption.NEBULA_SNAPSHOT);
        if (wanted == null && Files.exists(folder.resolve("data/CURRENT"))) {
            return folder.resolve("data");
        }
        Path checkpoints = folder.resolve("checkpoints");
        List<Path> snapshots = (Files.isDirectory(checkpoints) ? Database.files(checkpoints, "", "") : List.<Path>of())
                .stream()
                        .filter(snapshot -> wanted == null
                                || snapshot.getFileName().toString().equals(wanted))
                        .toList();
        if (snapshots.size() > 1) {
            throw new LoadException(checkpoints + " holds several snapshots. Choose one with --nebula-snapshot.");
        }
        return snapshots.isEmpty() ? null : snapshots.get(0).resolve("data");
    }

    @Override
    public void close() {
        opened.forEach(Database::close);
    }
}
