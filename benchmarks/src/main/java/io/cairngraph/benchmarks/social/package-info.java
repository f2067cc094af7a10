/** Cairn beside every rival on a generated social graph, one row for each kind of work. */
@NullMarked
package io.cairngraph.benchmarks.social;

import org.jspecify.annotations.NullMarked;
