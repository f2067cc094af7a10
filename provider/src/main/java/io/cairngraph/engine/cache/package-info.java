/**
 * The hot part of a space in the heap, versioned by commit, and the memory budget. Uses records and the store.
 */
@NullMarked
package io.cairngraph.engine.cache;

import org.jspecify.annotations.NullMarked;
