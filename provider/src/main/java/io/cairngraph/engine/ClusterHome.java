package io.cairngraph.engine;

import io.cairngraph.Settings;
import io.cairngraph.StorageException;
import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.store.Cluster;
import io.cairngraph.store.Epochs;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.rocks.NativeMemory;
import io.cairngraph.store.rocks.RocksStore;
import io.cairngraph.store.rocks.RocksStore.Opening;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The spaces of a cluster. */
public final class ClusterHome implements SpaceHome {
    private static final long RESTORE_MEMORY = 16 << 20;

    private final Cluster cluster;
    private final Path scratch;
    private final Optional<Path> ownDirectory;

    ClusterHome(Settings settings) {
        this.cluster = connect(settings);
        this.scratch = settings.directory();
        this.ownDirectory =
                Optional.of(scratch).filter(named -> !named.equals(Path.of(System.getProperty("java.io.tmpdir"))));
    }

    /** For what belongs to no space. The caller closes it. */
    public static Cluster connect(Settings settings) {
        // The share of the budget that RocksDB would have, which here comes out of the heap.
        long cacheBytes =
                Math.min(settings.memory() / 5 * 2, Runtime.getRuntime().maxMemory() / 5);
        return Cluster.connect(settings.store(), settings.storeSettings(), settings.directory(), cacheBytes);
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public List<String> spaceNames() {
        return cluster.spaceNames();
    }

    @Override
    public OpenSpace open(String name, Memory memory, boolean sync, OptionalInt partitions) {
        checkName(name);
        Store store = cluster.open(name);
        try {
            SpaceHeader.initialize(store, partitions.orElse(1));
            SpaceHeader header = SpaceHeader.read(store, "the space " + name);
            header.checkPartitions(partitions, name);
            return start(name, store, header, memory);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    private OpenSpace start(String name, Store store, SpaceHeader header, Memory memory) {
        long epoch;
        try (Snapshot snapshot = store.snapshot()) {
            epoch = Epochs.of(snapshot).current().id();
        }
        freeSearchFiles();
        ClusterSearchFiles files = ClusterSearchFiles.claim(ownDirectory, name, epoch, cluster.grace());
        try {
            return new OpenSpace(new Engine(store, header, memory, files.folder()), files::close);
        } catch (RuntimeException e) {
            files.close();
            throw e;
        }
    }

    private void freeSearchFiles() {
        ownDirectory.ifPresent(directory -> ClusterSearchFiles.keepOnly(directory, spaceNames()));
    }

    @Override
    public void drop(String name) {
        cluster.drop(name);
        freeSearchFiles();
    }

    @Override
    public void install(String name, boolean overwrite, FolderAction fill) {
        checkName(name);
        try {
            Path files = Folders.createScratch(scratch);
            try {
                fill.run(files);
                install(name, overwrite, files);
            } finally {
                Folders.delete(files);
            }
        } catch (IOException e) {
            throw new StorageException("Cannot unpack the space " + name + " in " + scratch + ": " + e, e);
        }
    }

    private void install(String name, boolean overwrite, Path files) {
        try (NativeMemory memory = new NativeMemory(RESTORE_MEMORY);
                Store source = RocksStore.open(files, memory, false, Opening.EXISTING);
                Snapshot snapshot = source.snapshot()) {
            SpaceHeader.read(source, "the backup");
            if (!cluster.install(name, overwrite, snapshot)) {
                throw taken(name);
            }
        }
    }

    @Override
    public void close() {
        cluster.close();
    }

    @Override
    public String toString() {
        return "The cluster";
    }
}
