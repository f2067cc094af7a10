package io.cairngraph.server.query;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cairngraph.CairnGraph;
import io.cairngraph.server.settings.Limits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/**
 * The variables that sessions keep from one script to the next. They outlive a session's transactions, and go when it
 * closes, idles or turns to another space. Thread-safe, as long as each session runs one request at a time.
 */
final class SessionVariables {
    /** Roughly what a value costs besides its characters. */
    private static final int VALUE_BYTES = 64;
    /** All sessions together keep this many times what one may. Past that, the least used lose theirs. */
    private static final int FULL_SESSIONS = 4;

    private record Kept(Graph graph, Map<String, @Nullable Object> variables, int bytes) {}

    private final Limits limits;
    private final Cache<String, Kept> sessions;

    SessionVariables(Limits limits) {
        this.limits = limits;
        sessions = Caffeine.newBuilder()
                .maximumWeight((long) limits.requestSize() * FULL_SESSIONS)
                .<String, Kept>weigher((session, kept) -> kept.bytes())
                .expireAfterAccess(limits.transactionIdleTime())
                .executor(Runnable::run)
                .build();
    }

    /** One request's view. It starts from the same variables each time that it runs. */
    final class Visit {
        private final String session;
        private final @Nullable Kept before;

        private Visit(String session) {
            this.session = session;
            this.before = sessions.getIfPresent(session);
        }

        Map<String, @Nullable Object> variables(Graph graph) {
            Map<String, @Nullable Object> copies = new HashMap<>();
            if (before != null && before.graph().equals(graph)) {
                before.variables().forEach((name, value) -> copies.put(name, Values.copy(value, leaf -> leaf)));
            }
            return copies;
        }

        void keep(Graph graph, Map<String, @Nullable Object> variables) {
            Map<String, @Nullable Object> kept = new HashMap<>();
            long bytes = 0;
            for (Map.Entry<String, @Nullable Object> variable : variables.entrySet()) {
                Scale scale = new Scale();
                Values.walk(variable.getValue(), scale::add);
                if (scale.lasts) {
                    kept.put(variable.getKey(), variable.getValue());
                    bytes += VALUE_BYTES + variable.getKey().length() + scale.bytes;
                }
            }
            if (bytes > limits.requestSize()) {
                throw RequestException.overLimit(
                        "The session's variables would take more than " + limits.requestSize() + " bytes",
                        "requestSize");
            } else if (kept.isEmpty()) {
                forget(session);
            } else {
                sessions.put(session, new Kept(graph, kept, (int) bytes));
            }
        }
    }

    /** Weighs a value, and tells whether it can outlive its request: a traversal or an iterator cannot. */
    private static final class Scale {
        long bytes;
        boolean lasts = true;

        void add(Object value) {
            bytes += VALUE_BYTES + (value instanceof String text ? text.length() : 0);
            if (value instanceof Iterator || (value instanceof Draft draft && draft.source() != null)) {
                lasts = false;
            } else if (value instanceof Draft draft) {
                // Each step holds on to the script that it came from.
                draft.steps().forEach(this::addStep);
            } else if (value instanceof Draft.Source source) {
                source.settings().forEach(this::addStep);
                add(source.base() == null ? "" : source.base().getGraph());
            } else if (value instanceof StrategySpec strategy) {
                Values.walk(strategy.settings(), this::add);
            } else if (value instanceof Translator.Shared shared) {
                Values.walk(shared.value(), this::add);
            } else if (value instanceof Path path) {
                Values.walk(path.objects(), this::add);
            } else if (value instanceof Map.Entry<?, ?> entry) {
                Values.walk(Arrays.asList(entry.getKey(), entry.getValue()), this::add);
            } else if (value instanceof Optional<?> optional) {
                Values.walk(optional.orElse(null), this::add);
            } else if (value instanceof P<?> predicate) {
                add(predicate.toString());
            } else if (value instanceof Graph graph && !(graph instanceof CairnGraph)) {
                graph.vertices().forEachRemaining(this::add);
                graph.edges().forEachRemaining(this::add);
            }
        }

        private void addStep(Step step) {
            bytes += step.place() == null ? 0 : step.place().script().length();
            Values.walk(step.arguments(), this::add);
        }
    }

    Visit visit(String session) {
        return new Visit(session);
    }

    void forget(String session) {
        sessions.invalidate(session);
    }
}
