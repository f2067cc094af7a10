/** A relational database: its catalog, and its tables as of one moment. */
@NullMarked
package io.cairngraph.loader.jdbc;

import org.jspecify.annotations.NullMarked;
