/** What every reader shares: options, files, types written as text, and the report of a bad row. */
@NullMarked
package io.cairngraph.loader.input;

import org.jspecify.annotations.NullMarked;
