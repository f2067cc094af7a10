/** Searches for many paths between two vertices, on the edges around those two. It knows nothing of the store. */
@NullMarked
package io.cairngraph.process.algorithm.paths;

import org.jspecify.annotations.NullMarked;
