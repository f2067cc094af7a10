package io.cairngraph.server.execution;

import io.cairngraph.server.query.Query;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.settings.Limits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Cuts a query's results into the batches that its request asked for. */
final class Results {
    private static final int BATCH_SIZE = 64;

    private final Reply reply;
    private final long batchSize;
    private final int limit;
    private final long wanted;
    private final boolean referencesOnly;
    private final boolean mayWrite;

    Results(Request request, Query query, Limits limits) {
        reply = request.reply();
        batchSize = request.number(Tokens.ARGS_BATCH_SIZE, query, BATCH_SIZE);
        limit = limits.resultCount();
        wanted = request.number(Request.RESULT_LIMIT, query, Long.MAX_VALUE);
        referencesOnly =
                Tokens.MATERIALIZE_PROPERTIES_TOKENS.equals(request.option(Tokens.ARGS_MATERIALIZE_PROPERTIES, query));
        mayWrite = query.outline().mayWrite();
    }

    /** Drains and closes the iterator. */
    void send(Iterator<?> results) throws InterruptedException {
        try {
            List<@Nullable Object> batch = new ArrayList<>();
            for (int count = 1; count <= wanted && results.hasNext(); count++) {
                if (count > limit) {
                    throw RequestException.overLimit(
                            ResponseStatusCode.SERVER_ERROR,
                            "There are more than " + limit + " results",
                            "resultCount");
                }
                if (batch.size() == batchSize) {
                    reply.add(batch, false, mayWrite);
                    batch = new ArrayList<>();
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                }
                Object result = results.next();
                batch.add(referencesOnly ? reference(result) : result);
            }
            // A write is done whole, however few of its results are wanted.
            while (mayWrite && results.hasNext()) {
                results.next();
            }
            reply.add(batch, true, mayWrite);
        } finally {
            CloseableIterator.closeIterator(results);
        }
    }

    private static @Nullable Object reference(@Nullable Object result) {
        return result instanceof Traverser.Admin<?> traverser ? traverser.detach() : ReferenceFactory.detach(result);
    }
}
