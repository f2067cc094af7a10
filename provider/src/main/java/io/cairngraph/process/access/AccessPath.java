package io.cairngraph.process.access;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An operator that chooses between indexes and scans, and can say how. */
public interface AccessPath {
    /**
     * How it reads.
     *
     * @param words such as "full scan of airport"
     * @param suggestedIndex one that would spare a full scan, as {@code cairn.index.create} takes it
     * @param elements how many it is expected to read for each input row; negative if that is not known
     */
    record Description(String words, @Nullable Map<String, Object> suggestedIndex, double elements) {}

    /** How it has last read, or else how it would read now. */
    Description describe();

    /** Index entries and scanned elements. */
    long keysRead();
}
