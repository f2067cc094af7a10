package io.cairngraph.engine;

import io.cairngraph.Settings;
import io.cairngraph.engine.cache.Memory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** Where spaces are kept: in a data folder, or on a cluster. */
public interface SpaceHome extends AutoCloseable {
    /** An open space, and what must be given up with it. */
    record OpenSpace(Engine engine, Runnable release) implements AutoCloseable {
        @Override
        public void close() {
            try {
                engine.close();
            } finally {
                release.run();
            }
        }
    }

    /** Work on a store's folder. */
    interface FolderAction {
        void run(Path directory) throws IOException;
    }

    /** The one that the settings name. The caller closes it, after its spaces. */
    static SpaceHome of(Settings settings) {
        return settings.isOnCluster() ? new ClusterHome(settings) : DataFolder.claim(settings.directory());
    }

    /** Whether other processes may make, use and drop its spaces meanwhile. */
    boolean isShared();

    /** Sorted. */
    List<String> spaceNames();

    /**
     * Opens a space, and makes it if it is not there.
     *
     * @param partitions for a new space, where 1 is the default; if given for an existing one, it must agree
     */
    OpenSpace open(String name, Memory memory, boolean sync, OptionalInt partitions);

    /** Deletes a space that is not open in this process. A crash leaves it whole or gone. */
    void drop(String name);

    /**
     * Makes a space from a store's files, in place of any that has the name and is not open in this process. A crash or
     * a failure leaves the old space or the new one.
     *
     * @param fill puts the files, synced, into the empty folder that it is given
     */
    void install(String name, boolean overwrite, FolderAction fill);

    /** Throws unless a space has this name or may be given it. Some file systems would give two cases one folder. */
    default void checkName(String name) {
        DataFolder.checkSpaceName(name);
        List<String> names = spaceNames();
        for (String other : names) {
            if (other.equalsIgnoreCase(name) && !names.contains(name)) {
                throw new IllegalArgumentException(
                        "The space " + other + " exists, and names must differ by more than case.");
            }
        }
    }

    /** The refusal to overwrite a space. */
    default IllegalStateException taken(String name) {
        return new IllegalStateException(
                this + " already has the space " + name + ". Choose another folder or space, or ask to overwrite it.");
    }

    @Override
    void close();
}
