/** What users import: the graph, its settings and its administration. May use every other package. */
@NullMarked
package io.cairngraph;

import org.jspecify.annotations.NullMarked;
