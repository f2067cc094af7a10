/** Bulk loading from each kind of source, and what ids and indexes add to it. */
@NullMarked
package io.cairngraph.benchmarks.sources;

import org.jspecify.annotations.NullMarked;
