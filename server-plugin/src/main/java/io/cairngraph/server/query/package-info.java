/**
 * Turns a request's bytecode or script into something safe to run. Knows no socket, user or transaction.
 *
 * <p>A script is parsed once, into a {@code Script} with its {@code Outline}, and run by an {@code Evaluator} for each
 * request; bytecode is read by {@code Incoming}. Both give a {@code Draft} of each traversal, which {@code OldGremlin}
 * brings up to 3.8 and {@code Translator} builds.
 */
@NullMarked
package io.cairngraph.server.query;

import org.jspecify.annotations.NullMarked;
