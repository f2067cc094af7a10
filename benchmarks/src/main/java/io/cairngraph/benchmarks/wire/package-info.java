/** Cairn's server beside a stock Gremlin Server, through the Java driver on loopback. */
@NullMarked
package io.cairngraph.benchmarks.wire;

import org.jspecify.annotations.NullMarked;
