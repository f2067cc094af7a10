/** The benchmark command. Each subpackage but the harness is one benchmark. */
@NullMarked
package io.cairngraph.benchmarks;

import org.jspecify.annotations.NullMarked;
