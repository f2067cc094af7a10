/** The strategies that put compiled pipelines and guarded merges into traversals. Uses the structure API and the engine. */
@NullMarked
package io.cairngraph.process;

import org.jspecify.annotations.NullMarked;
