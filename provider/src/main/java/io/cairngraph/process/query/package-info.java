/**
 * Runs of Gremlin steps, compiled into operators over ordinals.
 *
 * <p>Each operator pulls rows from the one before it. A row is no object: it is the present content of some {@code Slot}s,
 * each written by one operator and read by those after it, so a step label is only a name for a slot, and a child
 * traversal reads its parent's row in place. Nothing is read before it is asked for, except by operators that must see a
 * whole batch; those copy rows and give them out in slots of their own.
 */
@NullMarked
package io.cairngraph.process.query;

import org.jspecify.annotations.NullMarked;
