/** Forty varied queries on three graphs with supplied string ids, on Cairn and TinkerGraph. */
@NullMarked
package io.cairngraph.benchmarks.width;

import org.jspecify.annotations.NullMarked;
