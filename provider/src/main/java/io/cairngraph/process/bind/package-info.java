/**
 * Turns TinkerPop's steps, as written, into a logical plan. It is the only part of the compiler that sees them. A step
 * that it has no rule for becomes an opaque node, and its neighbours are bound all the same.
 */
@NullMarked
package io.cairngraph.process.bind;

import org.jspecify.annotations.NullMarked;
