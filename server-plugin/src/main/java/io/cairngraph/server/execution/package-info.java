/** Runs queries: threads, transactions, retries, limits and cancellation. Knows no wire format. */
@NullMarked
package io.cairngraph.server.execution;

import org.jspecify.annotations.NullMarked;
