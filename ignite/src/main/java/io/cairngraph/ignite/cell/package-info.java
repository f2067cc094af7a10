/** All that the store asks of a cluster: replicated values under fixed-size addresses, with compare-and-set. */
@NullMarked
package io.cairngraph.ignite.cell;

import org.jspecify.annotations.NullMarked;
