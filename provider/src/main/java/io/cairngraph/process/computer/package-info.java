/**
 * TinkerPop's GraphComputer. Programs run on a view of the caller's snapshot that holds computed properties in memory.
 * TinkerPop's own algorithms are answered by kernels instead, wherever those give the same result.
 */
@NullMarked
package io.cairngraph.process.computer;

import org.jspecify.annotations.NullMarked;
