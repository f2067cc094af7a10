package io.cairngraph.store;

import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a store, in sentences that may name its files.
 *
 * @param writeFailure why it takes no commits for now
 * @param archiveFailure why its archive is falling behind; commits go on
 * @param archiveGap which commits its archive has lately missed for good
 * @param followFailure why a standby is not getting its primary's commits; reads go on
 */
public record Health(
        @Nullable String writeFailure,
        @Nullable String archiveFailure,
        @Nullable String archiveGap,
        @Nullable String followFailure) {
    public static final Health GOOD = new Health(null, null, null, null);
}
