/**
 * Transactions: a snapshot under a write buffer, the cursors that read both, and the core that begins them. Uses
 * the cache and jobs, and is given a way to commit.
 */
@NullMarked
package io.cairngraph.engine.tx;

import org.jspecify.annotations.NullMarked;
