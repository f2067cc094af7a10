/** Cairn on graphs that don't fit its memory: twenty million edges, and one vertex with five million. */
@NullMarked
package io.cairngraph.benchmarks.large;

import org.jspecify.annotations.NullMarked;
