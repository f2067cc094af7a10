/**
 * Vertices and edges as rows: their versions, index entries, rules and expiry. Uses the catalog and the codec.
 */
@NullMarked
package io.cairngraph.engine.record;

import org.jspecify.annotations.NullMarked;
