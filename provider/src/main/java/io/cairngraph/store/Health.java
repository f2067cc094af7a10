package io.cairngraph.store;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a store, in sentences that may name its files.
 *
 * @param writeFailure why it takes no commits for now
 * @param archiveFailure why its archive is falling behind; commits go on, and are kept for it
 * @param followFailure why a standby is not getting its primary's commits; reads go on
 */
public record Health(
        @Nullable String writeFailure,
        @Nullable String archiveFailure,
        @Nullable String followFailure) {
    public static final Health GOOD = new Health(null, null, null);
}
