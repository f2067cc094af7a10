/**
 * Turns a write buffer into a commit: rows, index entries, counters and guards. Uses transactions, the feed and search.
 */
@NullMarked
package io.cairngraph.engine.commit;

import org.jspecify.annotations.NullMarked;
