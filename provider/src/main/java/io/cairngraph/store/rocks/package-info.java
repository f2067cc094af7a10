/**
 * The store in a folder: RocksDB behind the contract, its recovery, and the stream of commits that is read from its logs.
 * It is the only package that touches {@code org.rocksdb}.
 */
@NullMarked
package io.cairngraph.store.rocks;

import org.jspecify.annotations.NullMarked;
