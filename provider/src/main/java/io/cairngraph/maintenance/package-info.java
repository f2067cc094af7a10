/** Verifying, repairing, measuring and backing up a space. Reads the store directly, past the caches, and knows no traversal. */
@NullMarked
package io.cairngraph.maintenance;

import org.jspecify.annotations.NullMarked;
