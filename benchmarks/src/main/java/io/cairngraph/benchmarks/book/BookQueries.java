package io.cairngraph.benchmarks.book;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.workload.GremlinQueries;
import io.cairngraph.benchmarks.workload.Row;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;

/**
 * Runs the script in a row's parameters on air-routes, with no index. It is parsed once, by TinkerPop's grammar, and each
 * run builds a new traversal from the tree.
 */
public final class BookQueries extends GremlinQueries {
    static final String SCRIPT = "script";

    /** The whole result is consumed, whichever of these a script ends with. */
    private static final Pattern TERMINAL =
            Pattern.compile("\\s*\\.\\s*(next|tryNext|hasNext|toList|toSet|toBulkSet|iterate)\\(\\d*\\)\\s*$");

    @Override
    public Optional<TinkerGraph> builtInGraph() {
        return Optional.of(TinkerFactory.createAirRoutes());
    }

    @Override
    public Optional<Query> find(Row row, Engine engine) {
        return parse(String.valueOf(row.parameters().get(0).get(SCRIPT)))
                .map(tree -> (g, p) -> (Traversal<?, ?>) new GremlinAntlrToJava(g).visit(tree));
    }

    /** Empty unless the script is one traversal of the grammar. */
    static Optional<GremlinParser.QueryContext> parse(String script) {
        GremlinLexer lexer =
                new GremlinLexer(CharStreams.fromString(TERMINAL.matcher(script).replaceFirst("")));
        lexer.removeErrorListeners();
        GremlinParser parser = new GremlinParser(new CommonTokenStream(lexer));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            List<GremlinParser.QueryContext> queries = parser.queryList().query();
            return Optional.of(queries.get(0))
                    .filter(query -> queries.size() == 1
                            && query.rootTraversal() != null
                            && query.traversalTerminalMethod() == null);
        } catch (ParseCancellationException notInTheGrammar) {
            return Optional.empty();
        }
    }
}
