/**
 * A load that bypasses transactions: elements become keys and values, which are sorted outside the heap, written as
 * sorted files and ingested as one commit. Knows no file format.
 */
@NullMarked
package io.cairngraph.engine.bulk;

import org.jspecify.annotations.NullMarked;
