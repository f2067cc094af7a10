/** GraphSON, streamed in and out, with JanusGraph's types on the way in. */
@NullMarked
package io.cairngraph.loader.graphson;

import org.jspecify.annotations.NullMarked;
