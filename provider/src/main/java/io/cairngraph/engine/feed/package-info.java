/**
 * The change feed: its entries in a commit, and reading and trimming them. Uses transactions.
 */
@NullMarked
package io.cairngraph.engine.feed;

import org.jspecify.annotations.NullMarked;
