package io.cairngraph.server;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.tinkerpop.gremlin.server.Context;
import org.apache.tinkerpop.gremlin.server.OpProcessor;
import org.apache.tinkerpop.gremlin.server.op.OpProcessorException;
import org.apache.tinkerpop.gremlin.util.function.ThrowingConsumer;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/**
 * Lets requests finish on SIGTERM. It poses as a processor because closing those is all that Gremlin Server's shutdown
 * hook does before it drops every connection.
 */
public final class DrainOnShutdown implements OpProcessor {
    static final Set<ServerRuntime> RUNNING = ConcurrentHashMap.newKeySet();

    @Override
    public String getName() {
        return "cairn-drain";
    }

    @Override
    public ThrowingConsumer<Context> select(Context context) throws OpProcessorException {
        String message = getName() + " takes no requests.";
        throw new OpProcessorException(
                message,
                ResponseMessage.build(context.getRequestMessage())
                        .code(ResponseStatusCode.REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS)
                        .statusMessage(message)
                        .create());
    }

    /** Processors are shared by all the servers of a JVM, so this acts only when all of them are stopping. */
    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
        } catch (IllegalStateException shuttingDown) {
            RUNNING.forEach(ServerRuntime::drain);
        }
    }
}
