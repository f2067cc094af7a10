/** Times index builds, verification, the removal jobs, and reads under a TTL. */
@NullMarked
package io.cairngraph.benchmarks.jobs;

import org.jspecify.annotations.NullMarked;
