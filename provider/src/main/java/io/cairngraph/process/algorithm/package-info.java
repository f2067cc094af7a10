/** The {@code cairn.algo.*} services: they read a snapshot into arrays, run a kernel, and stream or store its result. */
@NullMarked
package io.cairngraph.process.algorithm;

import org.jspecify.annotations.NullMarked;
