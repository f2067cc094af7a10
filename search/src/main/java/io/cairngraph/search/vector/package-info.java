/** Vectors: their metrics, their field, and the nearest of them. */
@NullMarked
package io.cairngraph.search.vector;

import org.jspecify.annotations.NullMarked;
