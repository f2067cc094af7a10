package io.cairngraph.server.query;

import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.tinkerpop.gremlin.language.grammar.GenericLiteralVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.GenericLiteralContext;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** A script with its parameters. Every statement runs, and the last one gives the results. */
record ScriptQuery(Script script, Map<String, Object> parameters) implements Query {
    @Override
    public Outline outline() {
        return script.outline();
    }

    @Override
    public @Nullable Object option(String name) {
        return outline().option(name) instanceof GenericLiteralContext literal
                ? Parameter.<@Nullable Object>using(
                        parameters,
                        () -> new GenericLiteralVisitor(new GremlinAntlrToJava()).visitGenericLiteral(literal))
                : null;
    }

    @Override
    public Iterator<?> start(GraphTraversalSource g) {
        return Parameter.using(parameters, () -> evaluate(g));
    }

    private Iterator<?> evaluate(GraphTraversalSource g) {
        Object result = Collections.emptyIterator();
        for (Statement statement : script.statements()) {
            if (result instanceof Traversal<?, ?> earlier && !earlier.asAdmin().isLocked()) {
                earlier.iterate();
            }
            result = new GremlinAntlrToJava(
                            statement.onComputer() ? g.withComputer() : g,
                            new VariableResolver.DirectVariableResolver(parameters))
                    .visitQuery(statement.tree());
        }
        if (result instanceof Optional<?> optional) {
            return optional.stream().iterator();
        }
        return IteratorUtils.asIterator(result instanceof TraversalSource ? result.toString() : result);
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
