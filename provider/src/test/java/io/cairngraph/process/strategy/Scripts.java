package io.cairngraph.process.strategy;

import java.util.List;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Runs Gremlin text. */
public final class Scripts {
    private Scripts() {}

    public static List<?> run(GraphTraversalSource g, String script) {
        return ((Traversal<?, ?>) GremlinQueryParser.parse(script, new GremlinAntlrToJava(g))).toList();
    }

    /** TinkerPop's own steps, as Cairn runs them where it compiles nothing. */
    static GraphTraversalSource plain(Graph graph) {
        return new GraphTraversalSource(graph, StockStrategies.sorted(StockStrategies.defaults()));
    }
}
