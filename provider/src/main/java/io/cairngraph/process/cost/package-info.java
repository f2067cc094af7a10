/**
 * Chooses how to find candidates for some conditions: which index, and which of its ranges. A plan only ever finds too
 * much, never too little, and the operators test every condition again.
 */
@NullMarked
package io.cairngraph.process.cost;

import org.jspecify.annotations.NullMarked;
