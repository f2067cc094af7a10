/** The operators: one class for each way in which rows are moved, held back, merged or reduced. Each appends itself to a layout. */
@NullMarked
package io.cairngraph.process.exec;

import org.jspecify.annotations.NullMarked;
