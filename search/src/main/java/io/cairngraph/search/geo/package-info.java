/** Shapes on a sphere: their geometry, their fields, and the search of the tree that holds them. */
@NullMarked
package io.cairngraph.search.geo;

import org.jspecify.annotations.NullMarked;
