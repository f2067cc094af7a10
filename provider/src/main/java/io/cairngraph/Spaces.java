package io.cairngraph;

import io.cairngraph.concurrent.Daemons;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.Backup;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.structure.Internals;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.ConfigurationUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All the named graphs of one folder or cluster, each with a store of its own, under one memory budget. Safe for many threads.
 *
 * <pre>{@code
 * try (Spaces spaces = Spaces.open(configuration)) {
 *     CairnGraph orders = spaces.create("orders");
 * }
 * }</pre>
 */
public final class Spaces implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Spaces.class);

    private final Configuration configuration;
    private final Consumer<CairnGraph> onOpen;
    private final Settings settings;
    private final SpaceHome home;
    private final Memory memory;
    private final Set<String> names = new ConcurrentSkipListSet<>();
    private final Map<String, CairnGraph> graphs = new ConcurrentHashMap<>();
    private boolean closed;
    private @Nullable Future<?> watching;

    /** Counts the spaces that this process has opened or dropped. */
    private final AtomicLong ownChanges = new AtomicLong();

    private Spaces(Configuration configuration, Consumer<CairnGraph> onOpen) {
        this.onOpen = onOpen;
        this.configuration = configuration;
        this.settings = Settings.of(configuration);
        this.home = SpaceHome.of(settings);
        this.memory = new Memory(settings.memory());
    }

    /**
     * Opens every space of a folder, with the settings of {@link CairnGraph#open(Configuration)}. {@code cairn.space} names
     * the default space, which is made if need be. Another space that cannot be opened does not stop the rest: {@link #get}
     * tries it again, and throws.
     */
    public static Spaces open(Configuration configuration) {
        return open(configuration, graph -> {});
    }

    /** Has {@code onOpen} prepare each graph, whose configuration names its space, before anyone else gets it. */
    public static Spaces open(Configuration configuration, Consumer<CairnGraph> onOpen) {
        Spaces spaces = new Spaces(configuration, onOpen);
        try {
            spaces.names.addAll(spaces.home.spaceNames());
            spaces.openSpace(spaces.defaultName(), spaces.settings.partitions());
        } catch (RuntimeException e) {
            spaces.close();
            throw e;
        }
        spaces.openAll((name, failure) -> LOG.error("The space {} is not available. {}", name, failure.getMessage()));
        if (spaces.settings.archive().isPresent() && spaces.settings.isOnCluster()) {
            spaces.watchForSpaces();
        }
        return spaces;
    }

    private void openAll(BiConsumer<String, StorageException> onFailure) {
        for (String name : names()) {
            try {
                get(name);
            } catch (StorageException e) {
                onFailure.accept(name, e);
            }
        }
    }

    /** Only an open space is archived, and other processes make and replace spaces that nobody may ask this one for. */
    private synchronized void watchForSpaces() {
        watching = Watcher.THREAD.scheduleWithFixedDelay(
                () -> {
                    try {
                        openAll((name, failure) -> LOG.debug("Cannot open the space {} just now", name, failure));
                    } catch (RuntimeException e) {
                        LOG.debug("Cannot look for new spaces just now", e);
                    }
                },
                1,
                1,
                TimeUnit.SECONDS);
    }

    private static final class Watcher {
        static final ScheduledExecutorService THREAD = Daemons.scheduler("cairn-new-spaces", 1);
    }

    public String defaultName() {
        return settings.space();
    }

    /** Sorted. */
    public List<String> names() {
        refreshNames();
        return List.copyOf(names);
    }

    /** Takes in the spaces that other processes have made, dropped or replaced. */
    private void refreshNames() {
        while (home.isShared()) {
            // Outside the lock, or callers would wait for an absent cluster one after another.
            long before = ownChanges.get();
            List<String> present = home.spaceNames();
            synchronized (this) {
                if (ownChanges.get() == before) {
                    graphs.forEach((name, graph) -> {
                        if (isGone(graph) || !present.contains(name)) {
                            graph.close();
                        }
                    });
                    names.addAll(present);
                    names.retainAll(present);
                    return;
                }
            }
        }
    }

    private static boolean isGone(CairnGraph graph) {
        return Internals.of(graph).engine().store().isGone();
    }

    /** Null if there is no such space. Closing the graph frees its files until it is asked for again. */
    public @Nullable CairnGraph get(String name) {
        CairnGraph graph = graphs.get(name);
        if (graph != null && !isGone(graph)) {
            return graph;
        }
        refreshNames();
        return names.contains(name) ? reopen(name) : null;
    }

    private synchronized @Nullable CairnGraph reopen(String name) {
        return names.contains(name) ? openSpace(name, OptionalInt.empty()) : null;
    }

    /** Makes a space with the configured number of partitions, or returns the one that has the name. */
    public synchronized CairnGraph create(String name) {
        refreshNames();
        return openSpace(name, names.contains(name) ? OptionalInt.empty() : settings.partitions());
    }

    /** Deletes a space and its files, and fails its open transactions. Whether there was one. */
    public synchronized boolean drop(String name) {
        checkOpen();
        if (name.equals(defaultName())) {
            throw new IllegalArgumentException("The default space " + name + " cannot be dropped. Clear it instead.");
        }
        refreshNames();
        if (!names.contains(name)) {
            return false;
        }
        closeSpace(name);
        home.drop(name);
        ownChanges.incrementAndGet();
        return names.remove(name);
    }

    /**
     * Makes a space from a backup, and opens it.
     *
     * @param number empty for the newest backup
     * @param overwrite whether a space of that name may be replaced, which fails its open transactions
     */
    public Backup restore(Backups backups, OptionalInt number, String name, boolean overwrite) {
        return restore(
                name,
                overwrite,
                () -> backups.check(number),
                () -> backups.restore(number, () -> home, name, overwrite));
    }

    /** As {@link #restore(Backups, OptionalInt, String, boolean)}, to a point in an archive. */
    public Archive.Restored restore(Archive archive, RestorePoint point, String name, boolean overwrite) {
        return restore(
                name, overwrite, () -> archive.check(point), () -> archive.restore(point, () -> home, name, overwrite));
    }

    private synchronized <R> R restore(String name, boolean overwrite, Runnable check, Supplier<R> install) {
        checkOpen();
        refreshNames();
        if (names.contains(name)) {
            if (!overwrite) {
                throw home.taken(name);
            }
            check.run();
            closeSpace(name);
        }
        R restored = install.get();
        openSpace(name, OptionalInt.empty());
        return restored;
    }

    /**
     * Closes some spaces, which fails their open transactions, and keeps them closed during some work on the folder. That may
     * change, make or delete their files. Those that then exist are opened.
     */
    public synchronized void whileClosed(Collection<String> closing, Runnable work) {
        checkOpen();
        try {
            closing.forEach(this::closeSpace);
            work.run();
        } finally {
            List<String> present = home.spaceNames();
            closing.forEach(name -> {
                if (present.contains(name)) {
                    names.add(name);
                } else {
                    names.remove(name);
                }
            });
        }
        closing.forEach(this::reopen);
    }

    private synchronized CairnGraph openSpace(String name, OptionalInt partitions) {
        checkOpen();
        CairnGraph open = graphs.get(name);
        if (open != null) {
            return open;
        }
        SpaceHome.OpenSpace space = home.open(name, memory, settings.sync(), partitions);
        Configuration own = new BaseConfiguration();
        ConfigurationUtils.copy(configuration, own);
        own.setProperty(Settings.SPACE, name);
        own.clearProperty(Settings.PARTITIONS);
        CairnGraph graph = new CairnGraph(space.engine(), own, settings, () -> release(name, space));
        SpaceServices.register(this, graph.getServiceRegistry());
        names.add(name);
        ownChanges.incrementAndGet();
        try {
            onOpen.accept(graph);
        } catch (RuntimeException e) {
            graph.close();
            throw e;
        }
        graphs.put(name, graph);
        return graph;
    }

    private void release(String name, SpaceHome.OpenSpace space) {
        try {
            space.close();
        } finally {
            graphs.remove(name);
        }
    }

    private void closeSpace(String name) {
        CairnGraph graph = graphs.get(name);
        if (graph != null) {
            graph.close();
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The spaces are closed");
        }
    }

    /** Closes every space, even if one fails to. */
    @Override
    public synchronized void close() {
        if (watching != null) {
            watching.cancel(false);
        }
        closed = true;
        RuntimeException failure = null;
        for (String name : names) {
            try {
                closeSpace(name);
            } catch (RuntimeException e) {
                if (failure == null) {
                    failure = e;
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        memory.close();
        home.close();
        if (failure != null) {
            throw failure;
        }
    }
}
