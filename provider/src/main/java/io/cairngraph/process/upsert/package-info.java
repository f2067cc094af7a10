/** Makes the steps that search and then create safe under concurrency. Uses the structure API and the engine. */
@NullMarked
package io.cairngraph.process.upsert;

import org.jspecify.annotations.NullMarked;
