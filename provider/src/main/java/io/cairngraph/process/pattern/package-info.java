/**
 * Runs patterns and path searches. A pattern's order is chosen for each execution, from its parameters and from samples of
 * the snapshot that it reads; every order gives the same rows.
 */
@NullMarked
package io.cairngraph.process.pattern;

import org.jspecify.annotations.NullMarked;
