/** Pattern matching and shortest paths. */
@NullMarked
package io.cairngraph.benchmarks.patterns;

import org.jspecify.annotations.NullMarked;
