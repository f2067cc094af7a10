/** What every writer shares: the survey of a graph, and the account of what a format cannot hold. */
@NullMarked
package io.cairngraph.loader.output;

import org.jspecify.annotations.NullMarked;
