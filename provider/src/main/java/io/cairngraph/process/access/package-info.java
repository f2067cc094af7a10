/** The operators that read the graph: scans, hops and lookups, and their choice of an index. */
@NullMarked
package io.cairngraph.process.access;

import org.jspecify.annotations.NullMarked;
