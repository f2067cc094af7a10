/** Words and substrings: their fields, analyzers and queries. */
@NullMarked
package io.cairngraph.search.text;

import org.jspecify.annotations.NullMarked;
