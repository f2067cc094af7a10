/**
 * An ordered key/value contract with snapshots and guarded commits, and RocksDB behind it. It knows nothing of graphs,
 * and is the only package that touches {@code org.rocksdb}.
 */
@NullMarked
package io.cairngraph.store;

import org.jspecify.annotations.NullMarked;
