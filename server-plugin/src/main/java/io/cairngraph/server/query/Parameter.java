package io.cairngraph.server.query;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinLexer;
import org.apache.tinkerpop.gremlin.language.grammar.VariableResolver;
import org.jspecify.annotations.Nullable;

/**
 * A variable in a place where TinkerPop's grammar takes only a literal, as in {@code inject(rows)}, {@code [name: n]} or
 * {@code times(n)}. Scripts written for Groovy use them all, and the alternative is to paste values into the text. The
 * parser sees one literal token, whose value is looked up when a request is evaluated; so no value is ever parsed.
 */
final class Parameter extends CommonToken {
    private static final long serialVersionUID = 1;
    private static final ThreadLocal<Map<String, Object>> VALUES = new ThreadLocal<>();

    private static final Set<String> TAKING_INTEGERS =
            Set.of("barrier", "dateAdd", "next", "sample", "substring", "timeLimit", "times");
    private static final Set<String> TAKING_LITERALS = Set.of(
            ("[ { aggregate as by cap combine concat constant datetime dedup difference disjunct elementMap fold hasKey"
                            + " hasNot inject intersect list merge product project properties propertyMap select set single"
                            + " valueMap values with withSack withSideEffect")
                    .split(" "));

    private static final Set<String> KEYWORDS = IntStream.rangeClosed(1, GremlinLexer.VOCABULARY.getMaxTokenType())
            .mapToObj(GremlinLexer.VOCABULARY::getLiteralName)
            .filter(Objects::nonNull)
            .map(quoted -> quoted.substring(1, quoted.length() - 1))
            .collect(Collectors.toUnmodifiableSet());
    private static final Set<String> RESERVED = Set.of("g", "id", "key", "label", "value");

    private final String name;

    private Parameter(Token variable, int type) {
        super(variable);
        this.name = variable.getText();
        setType(type);
    }

    /** Those of the names that the grammar has as keywords, such as {@code ids} or {@code limit}. A parameter hides one. */
    static Set<String> keywordsAmong(Set<String> names) {
        Set<String> keywords = new HashSet<>();
        for (String name : names) {
            if (RESERVED.contains(name)) {
                throw RequestException.invalid(
                        "A parameter cannot be named " + name + ", which Gremlin uses. Rename it.");
            }
            if (KEYWORDS.contains(name)) {
                keywords.add(name);
            }
        }
        return keywords;
    }

    /**
     * The token that the parser should see.
     *
     * @param enclosing the step whose argument the token is, or the bracket that it is in
     */
    static Token inPlaceOf(Token token, String enclosing, int previousType, int nextType, Set<String> hiddenKeywords) {
        boolean lastArgument = nextType != GremlinLexer.COMMA;
        boolean wholeArgument = !lastArgument
                || nextType == GremlinLexer.RPAREN
                || nextType == GremlinLexer.RBRACK
                || nextType == GremlinLexer.RBRACE;
        if (!wholeArgument
                || previousType == GremlinLexer.DOT
                || (token.getType() != GremlinLexer.Identifier && !hiddenKeywords.contains(token.getText()))) {
            return token;
        }
        if (TAKING_INTEGERS.contains(enclosing)) {
            return new Parameter(token, GremlinLexer.IntegerLiteral);
        }
        boolean key = (enclosing.equals("property") && !lastArgument)
                || (enclosing.equals("has") && (!lastArgument || previousType == GremlinLexer.LPAREN));
        if (key || TAKING_LITERALS.contains(enclosing)) {
            return new Parameter(token, GremlinLexer.NonEmptyStringLiteral);
        }
        CommonToken variable = new CommonToken(token);
        variable.setType(GremlinLexer.Identifier);
        return variable;
    }

    /** Evaluates with these values for the parameters. */
    static <T extends @Nullable Object> T using(Map<String, Object> values, Supplier<T> evaluation) {
        VALUES.set(values);
        try {
            return evaluation.get();
        } finally {
            VALUES.remove();
        }
    }

    /** A copy, since a traversal may add to a side effect or a sack, and then run again after a conflict. */
    @Nullable
    Object value() {
        Object value = new VariableResolver.DirectVariableResolver(VALUES.get()).apply(name, null);
        if (value instanceof List<?> list) {
            return new ArrayList<>(list);
        } else if (value instanceof Set<?> set) {
            return new LinkedHashSet<>(set);
        }
        return value instanceof Map<?, ?> map ? new LinkedHashMap<>(map) : value;
    }

    /** The evaluator reads a string or a number from here, and the parser its error messages. */
    @Override
    public String getText() {
        if (VALUES.get() == null) {
            return name;
        }
        Object value = value();
        boolean integer = getType() == GremlinLexer.IntegerLiteral;
        if (integer && (value instanceof Integer || value instanceof Long)) {
            return value.toString();
        } else if (!integer && value instanceof String string) {
            return "'" + StringEscapeUtils.escapeJava(string) + "'";
        }
        throw RequestException.invalid("The parameter " + name + " must be " + (integer ? "an integer." : "a string."));
    }
}
