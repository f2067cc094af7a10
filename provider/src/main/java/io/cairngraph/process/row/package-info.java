/**
 * What operators and expressions share. A row is no object: it is the present content of some slots, each written by one
 * operator and read by those after it. So a label is only a name for a slot, and a child reads its parent's row in place.
 */
@NullMarked
package io.cairngraph.process.row;

import org.jspecify.annotations.NullMarked;
