/** Keeps a graph on an Apache Ignite 3 cluster. This is the only package that touches {@code org.apache.ignite}. */
@NullMarked
package io.cairngraph.ignite;

import org.jspecify.annotations.NullMarked;
