package io.cairngraph.store;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;

/** A connection to the machines that hold one {@link Store} for each space. Safe for many threads. */
public interface Cluster extends AutoCloseable {
    /** What a module provides through {@link ServiceLoader}. */
    interface Connector {
        /** Its value of {@code cairn.store}. */
        String name();

        /**
         * Throws {@link IllegalArgumentException} for a setting that is unknown, missing or has a wrong value.
         *
         * @param settings those that start with {@code cairn.NAME.}, under their full names
         * @param scratch a local folder for files on their way in or out
         * @param cacheBytes the heap that it may fill with what it has read
         */
        Cluster connect(Map<String, String> settings, Path scratch, long cacheBytes);
    }

    /** Throws {@link IllegalArgumentException} if the store's module is not on the class path. */
    static Cluster connect(String store, Map<String, String> settings, Path scratch, long cacheBytes) {
        for (Connector connector : ServiceLoader.load(Connector.class, Cluster.class.getClassLoader())) {
            if (connector.name().equals(store)) {
                return connector.connect(settings, scratch, cacheBytes);
            }
        }
        throw new IllegalArgumentException(
                "cairn.store is " + store + ", which needs io.cairngraph:cairn-" + store + " on the class path.");
    }

    /** Sorted. */
    List<String> spaceNames();

    /** Makes an empty store if there is none. The caller closes it, before the cluster. */
    Store open(String space);

    /** Deletes a store, if there is one, also under the processes that have it open. */
    void drop(String space);

    /**
     * Makes a store with the keys and the commit number of a snapshot. It appears whole or not at all.
     *
     * @return false if the name is taken and may not be overwritten
     */
    boolean install(String space, boolean overwrite, Snapshot source);

    /** Within this time every process that is alive has noticed a commit. Nothing but speed may rest on it. */
    Duration grace();

    /** A small value that belongs to no space, such as the list of users. Empty if there is none. */
    byte[] document(String name);

    /** Changes a document atomically. The change may run again after a race. */
    void updateDocument(String name, UnaryOperator<byte[]> change);

    @Override
    void close();
}
