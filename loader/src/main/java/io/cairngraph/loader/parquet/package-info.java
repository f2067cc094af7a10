/** Parquet files, read as tables and written from a graph. */
@NullMarked
package io.cairngraph.loader.parquet;

import org.jspecify.annotations.NullMarked;
