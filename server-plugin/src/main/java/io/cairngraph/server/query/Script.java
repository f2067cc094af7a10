package io.cairngraph.server.query;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinErrorListener;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.QueryContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TransactionPartContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalSourceContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.TraversalSourceSelfMethod_withContext;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParserException;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;

/**
 * A script parsed by TinkerPop's grammar. The tree holds no parameter and no graph, so every user and thread can share
 * it, which a cached traversal would not allow.
 */
record Script(String text, List<Statement> statements, Outline outline) {
    private static final GremlinErrorListener ERRORS = new GremlinErrorListener();

    static Script parse(String text, Set<String> hiddenKeywords, Outline outline) {
        try {
            GremlinLexer lexer = new GremlinLexer(CharStreams.fromString(text));
            lexer.removeErrorListeners();
            lexer.addErrorListener(ERRORS);
            List<Token> tokens = new ArrayList<>(lexer.getAllTokens());
            inspect(tokens, hiddenKeywords, outline);
            NavigableSet<Integer> computerRequests = Statement.takeComputerRequests(tokens);
            List<QueryContext> statements =
                    statements(parse(new CommonTokenStream(new ListTokenSource(tokens))), outline);
            statements.forEach(Substitute::throughout);
            return new Script(
                    text,
                    statements.stream()
                            .map(tree -> Statement.of(tree, computerRequests))
                            .toList(),
                    outline);
        } catch (GremlinParserException e) {
            throw new RequestException(
                    ResponseStatusCode.SERVER_ERROR_EVALUATION,
                    e.getMessage() + ". Scripts are plain Gremlin; Groovy is not available.",
                    e);
        }
    }

    /** Applies the limits before the parser, whose recursion they protect, and marks the parameters. */
    private static void inspect(List<Token> tokens, Set<String> hiddenKeywords, Outline outline) {
        Deque<String> enclosing = new ArrayDeque<>();
        for (int i = 1; i < tokens.size() - 1; i++) {
            Token previous = tokens.get(i - 1);
            Token token = tokens.get(i);
            Token next = tokens.get(i + 1);
            switch (token.getType()) {
                case GremlinLexer.LPAREN -> {
                    enclosing.push(previous.getText());
                    if (Character.isLetter(previous.getText().charAt(0))) {
                        outline.addStep(previous.getText());
                    }
                    if (previous.getType() == GremlinLexer.K_CALL
                            && next.getType() == GremlinLexer.NonEmptyStringLiteral) {
                        outline.addService(
                                next.getText().substring(1, next.getText().length() - 1));
                    }
                }
                case GremlinLexer.LBRACK, GremlinLexer.LBRACE -> enclosing.push(token.getText());
                case GremlinLexer.RPAREN, GremlinLexer.RBRACK, GremlinLexer.RBRACE -> enclosing.poll();
                default ->
                    tokens.set(
                            i,
                            Parameter.inPlaceOf(
                                    token,
                                    Objects.requireNonNullElse(enclosing.peek(), ""),
                                    previous.getType(),
                                    next.getType(),
                                    hiddenKeywords));
            }
            outline.checkDepth(enclosing.size());
        }
    }

    private static List<QueryContext> parse(CommonTokenStream tokens) {
        GremlinParser parser = new GremlinParser(tokens);
        parser.removeErrorListeners();
        parser.addErrorListener(ERRORS);
        // ANTLR's two-stage strategy: the fast mode is never wrong, but rejects some valid input.
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        try {
            return parser.queryList().query();
        } catch (GremlinParserException e) {
            parser.reset();
            parser.getInterpreter().setPredictionMode(PredictionMode.LL);
            return parser.queryList().query();
        }
    }

    /** The statements that are traversals. The server ends transactions itself, so it takes the others out. */
    private static List<QueryContext> statements(List<QueryContext> all, Outline outline) {
        List<QueryContext> statements = new ArrayList<>();
        for (QueryContext statement : all) {
            if (outline.ending() != Query.Ending.NONE) {
                throw RequestException.invalid("A script is one transaction: commit() or rollback() must come last.");
            }
            QueryContext core = statement;
            while (core.query() != null) {
                core = core.query();
            }
            TransactionPartContext transaction = core.transactionPart();
            if (transaction == null) {
                statements.add(statement);
                if (core.rootTraversal() != null) {
                    takeOptions(core.rootTraversal().traversalSource(), outline);
                }
            } else if (transaction.K_COMMIT() != null) {
                outline.endWith(Query.Ending.COMMIT);
            } else if (transaction.K_ROLLBACK() != null) {
                outline.endWith(Query.Ending.ROLLBACK);
            }
        }
        return statements;
    }

    private static void takeOptions(TraversalSourceContext last, Outline outline) {
        for (TraversalSourceContext source = last;
                source != null && source.traversalSourceSelfMethod() != null;
                source = source.traversalSource()) {
            TraversalSourceSelfMethod_withContext with =
                    source.traversalSourceSelfMethod().traversalSourceSelfMethod_with();
            if (with != null && with.genericLiteral() != null) {
                // The value may be a parameter, so it is evaluated for each request.
                outline.addOption(with.stringLiteral().getText().replaceAll("['\"]", ""), with.genericLiteral());
            }
        }
    }
}
