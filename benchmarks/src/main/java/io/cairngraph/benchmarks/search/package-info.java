/** Text and geo searches beside JanusGraph, vector searches beside bare Lucene, and what the indexes cost a commit. */
@NullMarked
package io.cairngraph.benchmarks.search;

import org.jspecify.annotations.NullMarked;
