/**
 * The store contract on cells. The state of a space is a tree, under the commits that the log has added since. Every
 * process replays the log into its own memory, and any of them may fold it into a new tree.
 */
@NullMarked
package io.cairngraph.ignite.store;

import org.jspecify.annotations.NullMarked;
