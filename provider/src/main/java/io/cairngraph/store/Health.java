package io.cairngraph.store;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a store, in sentences that may name its files.
 *
 * @param writeFailure why it takes no commits until it is reopened
 * @param archiveFailure why its archive is falling behind; commits go on, and are kept for it
 */
public record Health(
        @Nullable String writeFailure, @Nullable String archiveFailure) {
    public static final Health GOOD = new Health(null, null);
}
