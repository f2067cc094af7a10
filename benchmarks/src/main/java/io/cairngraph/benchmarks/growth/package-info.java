/** Whether costs follow the live data: as a graph grows, as elements pass through it, and as time goes by. */
@NullMarked
package io.cairngraph.benchmarks.growth;

import org.jspecify.annotations.NullMarked;
