/** TinkerPop's graph, elements and transactions, as thin handles on the engine. */
@NullMarked
package io.cairngraph.structure;

import org.jspecify.annotations.NullMarked;
