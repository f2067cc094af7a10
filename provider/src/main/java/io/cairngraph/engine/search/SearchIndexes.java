package io.cairngraph.engine.search;

import io.cairngraph.ConstraintException;
import io.cairngraph.IndexType;
import io.cairngraph.StorageException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.engine.search.SearchModule.Follower;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The search indexes of one space: a {@link Follower} for each, if the module is there. */
public final class SearchIndexes {

    private static final String MISSING = "the module io.cairngraph:cairn-search, which is not on the class path";

    private final EngineCore engine;
    private final SearchFolder root;
    private final List<Follower> stopping = new ArrayList<>();
    private volatile Map<Integer, Follower> followers = Map.of();
    private Indexes followed = Indexes.NONE;
    private boolean closed;

    /** Looked for only by a graph that has or is given such an index. */
    private static final class Installed {
        static final Optional<SearchModule> MODULE = ServiceLoader.load(
                        SearchModule.class, SearchModule.class.getClassLoader())
                .findFirst();
    }

    public SearchIndexes(EngineCore engine, SearchFolder root) {
        this.engine = engine;
        this.root = root;
    }

    /** As {@link SearchModule#complete}. */
    public static Map<String, Object> complete(IndexType type, List<String> keys, Map<String, Object> options) {
        return Installed.MODULE
                .orElseThrow(() -> new IllegalStateException("A " + type + " index needs " + MISSING + "."))
                .complete(type, keys, options);
    }

    /** Throws {@link ConstraintException} unless the index can take these values of one of its keys. */
    public static void check(Catalog catalog, IndexDefinition index, int keyId, List<Object> values) {
        if (values.isEmpty() || index.type() == IndexType.TEXT) {
            return;
        }
        try {
            Installed.MODULE
                    .orElseThrow(() -> new IllegalArgumentException("checking it needs " + MISSING))
                    .check(index, values);
        } catch (IllegalArgumentException e) {
            throw refusal(index, "this value of " + catalog.keyName(keyId), e);
        }
    }

    public static ConstraintException refusal(IndexDefinition index, String what, IllegalArgumentException cause) {
        return new ConstraintException("The " + index.type() + " index " + index.name() + " cannot take " + what + ": "
                + cause.getMessage() + ".");
    }

    /** Null if the index cannot be used here, or was dropped. */
    public @Nullable Follower followerOrNull(IndexDefinition index) {
        return followers.get(index.id());
    }

    public Follower follower(IndexDefinition index) {
        Follower follower = followerOrNull(index);
        if (follower == null) {
            throw new IllegalStateException("The index " + index.name()
                    + (Installed.MODULE.isEmpty() ? " needs " + MISSING + "." : " was dropped."));
        }
        return follower;
    }

    /** The size of any index: its counter's value, or what a search index's files hold. */
    public long entries(IndexDefinition index, long counted) {
        Follower follower = followerOrNull(index);
        return follower == null ? counted : follower.entries();
    }

    /** What an index has outside the store. */
    public long bytes(IndexDefinition index) {
        Follower follower = followerOrNull(index);
        return follower == null ? 0 : follower.bytes();
    }

    /** For after a bulk load, whose first search should not be the one to wait. */
    public void awaitCurrent() {
        for (Follower follower : followers.values()) {
            try {
                if (follower.hasStarted()) {
                    follower.awaitCurrent(null);
                }
            } catch (RuntimeException reportedToSearches) {
                // The load is committed, and must not seem to have failed.
            }
        }
    }

    /** Takes a checkpoint of the store, and links the indexes' files into it. A checkpoint has no subfolders. */
    public Path checkpoint(Supplier<Path> ofStore) {
        Map<Integer, Follower> all = followers;
        List<Integer> ids = all.keySet().stream().sorted().toList();
        ids.stream().map(all::get).forEach(follower -> follower.savingLock().lock());
        try {
            Path checkpoint = ofStore.get();
            for (Map.Entry<Integer, Follower> index : all.entrySet()) {
                try {
                    for (Path file : index.getValue().savedFiles()) {
                        Files.createLink(
                                checkpoint.resolve(SearchFolder.NAME + "." + index.getKey() + "." + file.getFileName()),
                                file);
                    }
                } catch (IOException | UnsupportedOperationException rebuiltAfterRestore) {
                    // They only save time, and files that are incomplete are not trusted.
                }
            }
            return checkpoint;
        } finally {
            all.values().forEach(follower -> follower.savingLock().unlock());
        }
    }

    /** Moves files from a backup into place, removes those of dropped indexes, and follows the rest. */
    public void open(long number) {
        try {
            if (!root.isTemporary()) {
                tidy(root.path());
            }
        } catch (IOException e) {
            throw new StorageException("Cannot use " + root.path() + ": " + e, e);
        }
        followCatalog(number);
    }

    private void tidy(Path files) throws IOException {
        for (Path file : Folders.list(files.resolveSibling("."))) {
            String[] parts = file.getFileName().toString().split("\\.", 3);
            if (parts.length == 3 && parts[0].equals(SearchFolder.NAME) && parts[1].matches("\\d+")) {
                Files.move(
                        file, Files.createDirectories(files.resolve(parts[1])).resolve(parts[2]));
            }
        }
        for (Path folder : Folders.list(files)) {
            if (engine.catalog().indexes().all().stream()
                    .noneMatch(index -> folder.endsWith(String.valueOf(index.id())))) {
                Folders.delete(folder);
            }
        }
    }

    /** The catalog has applied the commit. */
    public void apply(Store.Change change) {
        for (Follower follower : followers.values()) {
            follower.committed(change.number(), change.writes());
        }
        followCatalog(change.number());
    }

    public void skipTo(long number) {
        followers.values().forEach(follower -> follower.skipped(number));
        followCatalog(number);
    }

    @SuppressWarnings("ReferenceEquality")
    private synchronized void followCatalog(long number) {
        Indexes indexes = engine.catalog().indexes();
        if (indexes == followed || closed) {
            return;
        }
        Map<Integer, Follower> next = new HashMap<>();
        for (IndexDefinition index : indexes.all()) {
            Follower known = followers.get(index.id());
            if (known != null) {
                next.put(index.id(), known);
            } else if (index.isSearch() && Installed.MODULE.isPresent()) {
                next.put(index.id(), Installed.MODULE.get().follow(engine, index, root.ofIndex(index.id()), number));
            }
        }
        stopping.removeIf(follower -> follower.hasStopped(false));
        followers.forEach((id, follower) -> {
            if (!next.containsKey(id)) {
                follower.stop(true);
                stopping.add(follower);
            }
        });
        followers = Map.copyOf(next);
        followed = indexes;
    }

    /** Before the store closes. */
    public void close() {
        List<Follower> all;
        synchronized (this) {
            closed = true;
            followers.values().forEach(follower -> follower.stop(false));
            all = new ArrayList<>(followers.values());
            all.addAll(stopping);
        }
        all.forEach(follower -> follower.hasStopped(true));
    }
}
