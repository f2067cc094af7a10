/** Where loads and exports start: it chooses the formats, and joins them to the graph. */
@NullMarked
package io.cairngraph.loader;

import org.jspecify.annotations.NullMarked;
