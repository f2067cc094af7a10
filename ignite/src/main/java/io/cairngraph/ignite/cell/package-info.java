/** All that the store asks of a cluster: replicated values under fixed-size addresses, and agreement on top of them. */
@NullMarked
package io.cairngraph.ignite.cell;

import org.jspecify.annotations.NullMarked;
