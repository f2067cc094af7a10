/**
 * The one history of a space: a series of entries that processes agree on. Whoever writes an entry has
 * read all before it, so it checks guards and leases by itself, and losing the race only means checking again.
 */
@NullMarked
package io.cairngraph.ignite.log;

import org.jspecify.annotations.NullMarked;
