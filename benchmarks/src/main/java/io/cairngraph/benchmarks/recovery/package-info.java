/** Times what an archive and a standby cost, and how long each way of recovering takes. */
@NullMarked
package io.cairngraph.benchmarks.recovery;

import org.jspecify.annotations.NullMarked;
