/** Times index builds, verification and the removal jobs. */
@NullMarked
package io.cairngraph.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
