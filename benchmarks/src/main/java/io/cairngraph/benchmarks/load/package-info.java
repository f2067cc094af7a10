/** Bulk loading: time, heap and disk, beside the rivals that have a bulk loader. */
@NullMarked
package io.cairngraph.benchmarks.load;

import org.jspecify.annotations.NullMarked;
