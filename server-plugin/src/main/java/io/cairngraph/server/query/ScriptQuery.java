package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Expression;
import io.cairngraph.server.query.syntax.Mistake;
import io.cairngraph.server.settings.Limits;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.jspecify.annotations.Nullable;

/**
 * A script with its parameters. Every statement runs, and the last one gives the results.
 *
 * @param oldDriver whether its sender says that it is of a line before 3.8
 * @param session where its variables come from and go to, if it is in a session
 */
record ScriptQuery(
        Script script,
        Map<String, @Nullable Object> parameters,
        Limits limits,
        boolean oldDriver,
        SessionVariables.@Nullable Visit session)
        implements Query {
    @Override
    public Outline outline() {
        return script.outline();
    }

    /** Options are read before the script runs, so they see its parameters but not its variables. */
    @Override
    public @Nullable Object option(String name) {
        if (!(outline().option(name) instanceof Expression value)) {
            return null;
        }
        try {
            return evaluator(EmptyGraph.instance().traversal(), OldGremlin.Line.UNSTATED, Map.of())
                    .evaluate(value);
        } catch (Mistake mistake) {
            throw RequestException.of(
                    new Mistake(value.place(), "The value of " + name + " must be a literal or a parameter.", mistake));
        }
    }

    @Override
    public Iterator<?> start(GraphTraversalSource g) {
        try {
            Map<String, @Nullable Object> kept = session == null ? Map.of() : session.variables(g.getGraph());
            Evaluator evaluator = evaluator(g, OldGremlin.Line.of(option(OldGremlin.OPTION), oldDriver), kept);
            Iterator<?> results = evaluator.run(script.statements());
            if (session != null) {
                // A parameter hides a session's variable of its name for one request only.
                evaluator.variables().keySet().removeAll(parameters.keySet());
                kept.forEach((name, value) -> {
                    if (parameters.containsKey(name)) {
                        evaluator.variables().put(name, value);
                    }
                });
                session.keep(g.getGraph(), evaluator.variables());
            }
            return results;
        } catch (Mistake mistake) {
            throw RequestException.of(mistake);
        }
    }

    /** It gets copies, since a script may add to a list, and then run again after a conflict. */
    private Evaluator evaluator(GraphTraversalSource g, OldGremlin.Line line, Map<String, @Nullable Object> kept) {
        Map<String, @Nullable Object> given = new HashMap<>(kept);
        parameters.forEach((name, value) -> given.put(name, Values.copy(value, leaf -> leaf)));
        return new Evaluator(g, new Traversals(g, limits, line, outline().mayWrite()), given);
    }

    @Override
    public boolean isEmpty() {
        return script.statements().isEmpty();
    }

    @Override
    public String text() {
        return script.text();
    }

    @Override
    public String identity() {
        return script.text() + new TreeMap<>(parameters);
    }
}
