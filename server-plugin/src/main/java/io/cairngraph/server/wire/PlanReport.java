package io.cairngraph.server.wire;

import io.cairngraph.server.format.ResultWriter;
import io.cairngraph.server.query.Driver;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;

/**
 * The text that answers {@code /gremlin/explain} and {@code /gremlin/profile}: the result of the step of that name, under
 * the heading without which graph-notebook shows nothing.
 */
record PlanReport(Kind kind, String query) implements ResultWriter {
    private static final Set<String> TERMINALS =
            Set.of("toList", "toSet", "toBulkSet", "iterate", "next", "tryNext", "hasNext", "explain", "profile");

    enum Kind {
        /** Statements before the last must run to give it their variables, but what they write is undone. */
        EXPLAIN("Neptune Gremlin Explain", ".explain();g.tx().rollback()"),
        PROFILE("Neptune Gremlin Profile", ".profile()");

        private final String heading;
        private final String ending;

        Kind(String heading, String ending) {
            this.heading = heading;
            this.ending = ending;
        }
    }

    /** The query without the calls that run it, and with the one that reports on it. */
    String script() {
        GremlinLexer lexer = new GremlinLexer(CharStreams.fromString(query));
        lexer.removeErrorListeners();
        // Only the end matters, and all the tokens of a long script would take fifty times its size.
        Deque<Token> last = new ArrayDeque<>();
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            last.add(token);
            if (last.size() > 32) {
                last.remove();
            }
        }
        List<Token> tokens = List.copyOf(last);
        int end = tokens.size();
        while (end > 0 && tokens.get(end - 1).getType() == GremlinLexer.SEMI) {
            end--;
        }
        for (int length = terminalBefore(tokens, end); length > 0; length = terminalBefore(tokens, end)) {
            end -= length;
        }
        int codePoints = end == 0 ? 0 : tokens.get(end - 1).getStopIndex() + 1;
        return query.substring(0, query.offsetByCodePoints(0, codePoints)) + kind.ending;
    }

    /** The number of tokens in a {@code .toList()} or {@code .next(5)} that ends here, or 0. */
    private static int terminalBefore(List<Token> tokens, int end) {
        for (int length = 4; length <= Math.min(5, end); length++) {
            if (tokens.get(end - length).getType() == GremlinLexer.DOT
                    && TERMINALS.contains(tokens.get(end - length + 1).getText())
                    && tokens.get(end - length + 2).getType() == GremlinLexer.LPAREN
                    && tokens.get(end - 1).getType() == GremlinLexer.RPAREN) {
                return length;
            }
        }
        return 0;
    }

    @Override
    public void writeResults(List<?> results, boolean first, Driver driver, OutputStream target) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Object result : results) {
            text.append(result).append('\n');
            if (result instanceof TraversalMetrics profile) {
                text.append(String.format(
                        Locale.ROOT, "\nQuery Execution: %.3f\n", profile.getDuration(TimeUnit.NANOSECONDS) / 1e6));
            }
        }
        target.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public Envelope envelope(UUID requestId, int resultCount) {
        String heading = "Cairn's report, for clients of " + kind.heading + "\n\n";
        return new Envelope(heading.getBytes(StandardCharsets.UTF_8), new byte[0]);
    }
}
