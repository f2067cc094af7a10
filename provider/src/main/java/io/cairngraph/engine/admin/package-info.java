/**
 * Index builds, declarations, removals and the sweep, as jobs. Uses every other part of the engine but bulk loading.
 */
@NullMarked
package io.cairngraph.engine.admin;

import org.jspecify.annotations.NullMarked;
