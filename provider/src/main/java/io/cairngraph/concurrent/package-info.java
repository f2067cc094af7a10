/**
 * Threads: the workers that spread a task over the cores, and those for housekeeping. Uses no other package.
 */
@NullMarked
package io.cairngraph.concurrent;

import org.jspecify.annotations.NullMarked;
