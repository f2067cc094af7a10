/** The reads and updates of a social network application, after the interactive workload of LDBC's SNB. */
@NullMarked
package io.cairngraph.benchmarks.snb;

import org.jspecify.annotations.NullMarked;
