/** Builds the code that computes a value or a test from the present row. It reaches child plans only through the row's builder. */
@NullMarked
package io.cairngraph.process.expr;

import org.jspecify.annotations.NullMarked;
