/** Cairn on three Ignite nodes beside JanusGraph on three Cassandra nodes. */
@NullMarked
package io.cairngraph.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
