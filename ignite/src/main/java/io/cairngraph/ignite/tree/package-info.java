/**
 * Sorted keys and values as a B+tree of pages that never change. A change writes new pages and gives a new root, so a
 * root is a snapshot, and a cached page is never out of date. It knows cells, and nothing of commits.
 */
@NullMarked
package io.cairngraph.ignite.tree;

import org.jspecify.annotations.NullMarked;
