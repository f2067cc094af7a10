/** Delimited text: Neptune's and neo4j-admin's CSV, plain tables, and edge lists. */
@NullMarked
package io.cairngraph.loader.csv;

import org.jspecify.annotations.NullMarked;
