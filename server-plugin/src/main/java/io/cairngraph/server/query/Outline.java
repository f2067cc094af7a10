package io.cairngraph.server.query;

import io.cairngraph.server.settings.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * What the server must know of a query before running it. Bytecode and scripts both report their parts here, so the
 * rules on what a remote query may contain are stated once. It does not change after its query is built.
 */
public final class Outline {
    public static final String IDEMPOTENCY_KEY = "idempotencyKey";
    static final String USER_SERVICES = "cairn.user.";

    /** The options of {@code g.with()} that speak to the server and mean nothing to a traversal. */
    static final Set<String> SERVER_OPTIONS = Set.of(
            Tokens.ARGS_EVAL_TIMEOUT,
            Tokens.ARGS_BATCH_SIZE,
            Tokens.ARGS_MATERIALIZE_PROPERTIES,
            Tokens.ARGS_USER_AGENT,
            Tokens.REQUEST_ID,
            IDEMPOTENCY_KEY,
            OldGremlin.OPTION);

    private final Limits limits;
    private final boolean remote;
    private final List<String> services = new ArrayList<>();
    private final Map<String, @Nullable Object> options = new HashMap<>();
    private Query.Ending ending = Query.Ending.NONE;
    private int steps;
    private int shape;
    private boolean mutates;
    private boolean orders;

    Outline(Limits limits, boolean remote) {
        this.remote = remote;
        this.limits = limits;
    }

    void addStep(String name) {
        if (++steps > limits.steps()) {
            throw RequestException.overLimit("The query has more than " + limits.steps() + " steps", "steps");
        }
        if (remote && name.equals("io")) {
            throw RequestException.forbidden("io() is not available over the network, because it would touch the"
                    + " server's files. Use \"cairn load\" or \"cairn export\".");
        }
        shape = 31 * shape + name.hashCode();
        switch (name) {
            case "io", "addV", "addE", "mergeV", "mergeE", "property", "drop" -> mutates = true;
            case "addVertex", "addEdge", "remove", "set" -> mutates = true;
            case "order" -> orders = true;
            default -> {}
        }
    }

    void addService(String name) {
        services.add(name);
    }

    void addOption(String name, @Nullable Object value) {
        if (SERVER_OPTIONS.contains(name)) {
            options.put(name, value);
        }
    }

    void endWith(Query.Ending ending) {
        this.ending = ending;
    }

    void checkDepth(int depth) {
        if (depth > limits.nestingDepth()) {
            throw RequestException.tooDeep(limits.nestingDepth());
        }
    }

    /** Equal for queries that have the same steps, whatever their arguments. */
    public int shape() {
        return shape;
    }

    boolean orders() {
        return orders;
    }

    /** Whether it has a step that changes the graph. A service may do so too. */
    public boolean mutates() {
        return mutates;
    }

    /** False only if the query surely changes nothing. */
    public boolean mayWrite() {
        return mutates || !services.isEmpty();
    }

    public List<String> services() {
        return services;
    }

    @Nullable
    Object option(String name) {
        return options.get(name);
    }

    public Query.Ending ending() {
        return ending;
    }
}
