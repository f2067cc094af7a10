/** Writes a query's results for people and programs. Knows nothing of where they came from. */
@NullMarked
package io.cairngraph.cli.output;

import org.jspecify.annotations.NullMarked;
