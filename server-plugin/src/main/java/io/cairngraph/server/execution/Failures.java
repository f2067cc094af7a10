package io.cairngraph.server.execution;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.StorageException;
import io.cairngraph.TransactionTooLargeException;
import io.cairngraph.server.query.RequestException;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Failure;
import org.apache.tinkerpop.gremlin.structure.util.TemporaryException;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says what a thrown exception means to the client. */
final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

    private Failures() {}

    static RequestException explain(Throwable failure, long queryMemory) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof RequestException explained) {
                return explained;
            } else if (cause instanceof TemporaryException) {
                return of(ResponseStatusCode.SERVER_ERROR_TEMPORARY, cause);
            } else if (cause instanceof Failure) {
                return of(ResponseStatusCode.SERVER_ERROR_FAIL_STEP, cause);
            } else if (cause instanceof OutOfMemoryError) {
                return MemoryGuard.outOfMemory(queryMemory);
            } else if (cause instanceof QueryTooLargeException || cause instanceof TransactionTooLargeException) {
                // The graph's own guards on memory, which must not differ from the server's in the status.
                return of(ResponseStatusCode.SERVER_ERROR, cause);
            } else if (cause instanceof StackOverflowError) {
                return RequestException.invalid("The query, or a value that it builds, nests too deeply to run.");
            } else if (cause instanceof Error || cause instanceof StorageException) {
                LOG.error("A request failed", failure);
                return of(ResponseStatusCode.SERVER_ERROR, cause);
            }
        }
        LOG.debug("A query failed", failure);
        return of(ResponseStatusCode.SERVER_ERROR_EVALUATION, failure);
    }

    private static RequestException of(ResponseStatusCode status, Throwable cause) {
        String unexplained = cause instanceof NoSuchElementException
                ? "next() found no result."
                : cause.getClass().getName();
        return new RequestException(status, Objects.requireNonNullElse(cause.getMessage(), unexplained), cause);
    }
}
