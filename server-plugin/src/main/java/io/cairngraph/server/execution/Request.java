package io.cairngraph.server.execution;

import io.cairngraph.server.query.Query;
import io.cairngraph.server.query.RequestException;
import java.util.Map;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/** A message of the Gremlin Server protocol, with the way back to its sender. */
public record Request(RequestMessage message, Caller caller, Reply reply) {
    public static final String DEFAULT_SOURCE = "g";
    /** If true, the request has no more than the reader's role, whoever sent it. */
    public static final String READ_ONLY = "readOnly";
    /** The most results that the client wants. */
    public static final String RESULT_LIMIT = "resultLimit";

    public Request {
        if (Boolean.TRUE.equals(message.getArgs().get(READ_ONLY))) {
            caller = new Caller(caller.user().asReader(), caller.link());
        }
    }

    @Nullable
    Object argument(String name) {
        return message.getArgs().get(name);
    }

    /** An option given with {@code g.with()}, or else beside the query. */
    @Nullable
    Object option(String name, Query query) {
        Object value = query.option(name);
        return value != null ? value : argument(name);
    }

    long number(String name, Query query, long fallback) {
        Object value = option(name, query);
        if (value == null) {
            return fallback;
        }
        if (value instanceof Number number && number.longValue() >= 0) {
            return number.longValue() == 0 ? fallback : number.longValue();
        }
        throw RequestException.invalid(name + " must be a positive number.");
    }

    /** The name of the traversal source that {@code g} stands for. */
    String source() {
        return argument(Tokens.ARGS_ALIASES) instanceof Map<?, ?> aliases
                        && aliases.get(Tokens.VAL_TRAVERSAL_SOURCE_ALIAS) instanceof String name
                ? name
                : DEFAULT_SOURCE;
    }

    public @Nullable String session() {
        Object session = argument(Tokens.ARGS_SESSION);
        return session == null ? null : session.toString();
    }
}
