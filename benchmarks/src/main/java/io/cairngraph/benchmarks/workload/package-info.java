/** Runs named queries on a graph kept in CSV files, on every engine and in its own language, and compares the answers. */
@NullMarked
package io.cairngraph.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
