/** A mapping: which tables are vertices and which are edges, and how their columns are read. */
@NullMarked
package io.cairngraph.loader.mapping;

import org.jspecify.annotations.NullMarked;
