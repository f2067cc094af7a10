/** Reads on the social graph while another thread commits all the time. */
@NullMarked
package io.cairngraph.benchmarks.writes;

import org.jspecify.annotations.NullMarked;
