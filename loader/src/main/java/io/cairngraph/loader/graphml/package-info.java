/** GraphML, streamed in and out. */
@NullMarked
package io.cairngraph.loader.graphml;

import org.jspecify.annotations.NullMarked;
