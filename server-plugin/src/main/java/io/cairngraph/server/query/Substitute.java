package io.cairngraph.server.query;

import io.cairngraph.process.strategy.InterruptibleRegex;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTreeVisitor;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParser;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/** A node of a parse tree that gives its own value. TinkerPop's evaluator cannot be extended, but the tree can be changed. */
final class Substitute extends ParserRuleContext {
    private final Function<ParseTreeVisitor<?>, @Nullable Object> value;

    private Substitute(Function<ParseTreeVisitor<?>, @Nullable Object> value) {
        this.value = value;
    }

    /** Lets a {@link Parameter} have a value of any type, and a regular expression be interrupted. */
    static void throughout(ParserRuleContext tree) {
        if (tree instanceof GremlinParser.GenericLiteralContext
                && tree.getStart() instanceof Parameter parameter
                && parameter.equals(tree.getStop())) {
            tree.children.set(0, new Substitute(visitor -> parameter.value()));
        } else if (tree instanceof GremlinParser.TraversalPredicate_regexContext
                || tree instanceof GremlinParser.TraversalPredicate_notRegexContext) {
            tree.getParent()
                    .children
                    .set(0, new Substitute(visitor -> InterruptibleRegex.in((P<?>) tree.accept(visitor))));
        } else {
            tree.getRuleContexts(ParserRuleContext.class).forEach(Substitute::throughout);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // Each stands only where its visitor expects such a value.
    public <T> @Nullable T accept(ParseTreeVisitor<? extends T> visitor) {
        return (T) value.apply(visitor);
    }
}
