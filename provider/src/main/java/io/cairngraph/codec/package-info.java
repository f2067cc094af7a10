/** Keys, rows and values as bytes. Pure functions, and the only place that knows the format in docs/format.md. */
@NullMarked
package io.cairngraph.codec;

import org.jspecify.annotations.NullMarked;
