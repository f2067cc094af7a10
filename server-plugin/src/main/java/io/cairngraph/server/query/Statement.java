package io.cairngraph.server.query;

import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.antlr.v4.runtime.Token;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser.QueryContext;

/**
 * One statement of a script. TinkerPop's grammar has the steps that need a GraphComputer, but not {@code withComputer()};
 * here either puts the statement on the computer.
 */
record Statement(QueryContext tree, boolean onComputer) {
    private static final Set<Integer> COMPUTER_STEPS = Set.of(
            GremlinLexer.K_PAGERANK,
            GremlinLexer.K_PEERPRESSURE,
            GremlinLexer.K_CONNECTEDCOMPONENT,
            GremlinLexer.K_SHORTESTPATH);

    /** Removes each {@code .withComputer()}, and returns where in the text a computer is asked for. */
    static NavigableSet<Integer> takeComputerRequests(List<Token> tokens) {
        NavigableSet<Integer> offsets = new TreeSet<>();
        for (int i = 1; i < tokens.size() - 2; i++) {
            Token token = tokens.get(i);
            if (tokens.get(i - 1).getType() != GremlinLexer.DOT
                    || tokens.get(i + 1).getType() != GremlinLexer.LPAREN) {
                continue;
            }
            if (COMPUTER_STEPS.contains(token.getType())) {
                offsets.add(token.getStartIndex());
            } else if (token.getText().equals("withComputer")
                    && tokens.get(i + 2).getType() == GremlinLexer.RPAREN) {
                offsets.add(token.getStartIndex());
                tokens.subList(i - 1, i + 3).clear();
                i--;
            }
        }
        return offsets;
    }

    static Statement of(QueryContext tree, NavigableSet<Integer> computerRequests) {
        Integer next = computerRequests.ceiling(tree.getStart().getStartIndex());
        return new Statement(tree, next != null && next <= tree.getStop().getStopIndex());
    }
}
