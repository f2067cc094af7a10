/**
 * Keeps a Lucene index in step with the store, and shows it to a transaction as of its snapshot and its own writes. It
 * knows nothing of what is indexed: a {@link io.cairngraph.search.index.Layout} does.
 */
@NullMarked
package io.cairngraph.search.index;

import org.jspecify.annotations.NullMarked;
