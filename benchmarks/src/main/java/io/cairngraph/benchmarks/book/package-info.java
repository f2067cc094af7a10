/** Queries from a file, such as the examples of Practical Gremlin, on air-routes. */
@NullMarked
package io.cairngraph.benchmarks.book;

import org.jspecify.annotations.NullMarked;
