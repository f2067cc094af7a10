/** Whole-graph algorithms beside ArcadeDB's, and TinkerPop's computer steps beside TinkerGraph's. */
@NullMarked
package io.cairngraph.benchmarks.analytics;

import org.jspecify.annotations.NullMarked;
