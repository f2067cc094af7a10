/** The {@code cairn} command: a thin door to the other modules. Results go to standard output, all else to standard error. */
@NullMarked
package io.cairngraph.cli;

import org.jspecify.annotations.NullMarked;
