/**
 * Transactions, commits, caches and index upkeep, in terms of ordinals, key ids and rows. Uses the catalog, the codec and
 * the store, and knows no traversal.
 */
@NullMarked
package io.cairngraph.engine;

import org.jspecify.annotations.NullMarked;
