/** What a space's data is described by: keys, labels, columns, indexes and id leases. Uses the codec and the store. */
@NullMarked
package io.cairngraph.catalog;

import org.jspecify.annotations.NullMarked;
