/**
 * The seam for text, geo and vector indexes, which an optional module provides. Uses transactions.
 */
@NullMarked
package io.cairngraph.engine.search;

import org.jspecify.annotations.NullMarked;
