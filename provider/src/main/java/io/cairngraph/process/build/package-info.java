/** Builds the operators of a plan, runs them, and reports on them for {@code explain()} and {@code profile()}. */
@NullMarked
package io.cairngraph.process.build;

import org.jspecify.annotations.NullMarked;
