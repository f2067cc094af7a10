/**
 * An ordered key/value contract with snapshots and guarded commits, and the parts that every kind of store shares. It
 * knows nothing of graphs.
 */
@NullMarked
package io.cairngraph.store;

import org.jspecify.annotations.NullMarked;
