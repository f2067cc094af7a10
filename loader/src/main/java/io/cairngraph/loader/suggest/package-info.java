/** Writes a mapping from tables' names and values, or from a database's catalog. */
@NullMarked
package io.cairngraph.loader.suggest;

import org.jspecify.annotations.NullMarked;
