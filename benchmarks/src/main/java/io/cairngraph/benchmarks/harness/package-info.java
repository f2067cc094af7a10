/** What all benchmarks share: a JVM for each engine, the timer, and the comparison of answers. */
@NullMarked
package io.cairngraph.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
