/** Rows and columns from any source, and how they become vertices and edges. */
@NullMarked
package io.cairngraph.loader.table;

import org.jspecify.annotations.NullMarked;
