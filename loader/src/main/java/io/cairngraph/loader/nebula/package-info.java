/** Reads the RocksDB folders of a stopped NebulaGraph 3.x, and never writes to them. */
@NullMarked
package io.cairngraph.loader.nebula;

import org.jspecify.annotations.NullMarked;
