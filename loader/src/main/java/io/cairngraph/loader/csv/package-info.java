/** Delimited text, and the headers that Neptune, neo4j-admin and APOC give it. */
@NullMarked
package io.cairngraph.loader.csv;

import org.jspecify.annotations.NullMarked;
