package io.cairngraph.server.query;

import java.util.Iterator;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;

/** A request's Gremlin, checked and ready to run any number of times. */
public sealed interface Query permits BytecodeQuery, ScriptQuery {
    /** What the query asks of its transaction once its traversals have run. */
    enum Ending {
        NONE,
        COMMIT,
        ROLLBACK
    }

    Outline outline();

    /** Whether it has no traversal, and at most ends a transaction. */
    boolean isEmpty();

    /** One of the server's options, if {@code g.with()} gave it. */
    @Nullable
    Object option(String name);

    /** The results: traversers for bytecode, plain values for a script. The caller closes the iterator. */
    Iterator<?> start(GraphTraversalSource g);

    /** The query as it was sent, which may hold secrets. */
    String text();

    /** The query and its parameters: equal for two requests that ask the same. */
    String identity();

    /** A form fit for logs and listings: cut short, without parameters, and silent about passwords. */
    default String describe() {
        for (String service : outline().services()) {
            if (service.startsWith(Outline.USER_SERVICES)) {
                return "g.call('" + service + "', ...)";
            }
        }
        String text = text();
        int longest = 2_000;
        return text.length() <= longest ? text : text.substring(0, longest) + "...";
    }
}
