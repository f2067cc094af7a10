package io.cairngraph.store;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Looks after a store's files. Nothing here changes what a snapshot reads, and commits go on meanwhile. */
public interface Upkeep {
    /** The file in which a {@linkplain #copyOnto copy} notes what it holds. It is no part of the store. */
    String OUTLINE = "OUTLINE";

    /** Moves what is only in memory and the log into sorted files. */
    void flush();

    /** Rewrites the files without what was deleted or overwritten. False if it gave up because it was cancelled. */
    boolean compact(BooleanSupplier cancelled);

    /** Reads every file, and throws {@link io.cairngraph.StorageException} for one that fails its checksums. */
    void checkFiles();

    /**
     * A new folder that is a whole store, with every commit so far. It shares files with this one, so it costs little.
     * The caller deletes it; the next open deletes one that was left behind.
     */
    Path checkpoint();

    /**
     * As {@link #checkpoint}, for a store whose files are not at hand, and empty for any other. It reads only what has changed
     * since an earlier copy, and checks what it reads.
     *
     * @param earlier puts that copy's files, or none, into the new folder. Its sorted files may be links
     */
    default Optional<Path> copyOnto(Consumer<Path> earlier) {
        return Optional.empty();
    }

    /** Where files that are derived from the store may lie. Empty unless this process alone commits to it. */
    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** Roughly what a range takes in the sorted files. */
    long bytesOnDisk(KeyRange range);

    /** A word for the kind of store, which its statistics are named after. */
    String kind();

    /** Sizes now, and counts since the store was opened. */
    Map<String, Long> statistics();

    /** For a store on a cluster, the state of each replicated partition, as maps of standard types. */
    default List<Map<String, Object>> partitionHealth() {
        return List.of();
    }
}
