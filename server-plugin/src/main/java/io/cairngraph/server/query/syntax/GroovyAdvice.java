package io.cairngraph.server.query.syntax;

import io.cairngraph.server.query.syntax.Token.Kind;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What to write in place of the Groovy that scripts cannot have. */
final class GroovyAdvice {
    private static final String NO_GROOVY = "Groovy is not available, so ";
    /** A longer closure is none of the common ones. */
    private static final int LONGEST_CLOSURE = 300;

    /** A closure's body: what it reads of its argument, and what it does with that. */
    private static final Pattern BODY = Pattern.compile("\\{it(?:\\.get\\(\\))?"
            + "(?:\\.(?:value|values|property)\\((?<key>'[^']*'|\"[^\"]*\")\\)(?:\\.(?:value|next)\\(\\))?"
            + "|\\.(?<token>id|label|loops|sack|path|key|value)\\(\\))?"
            + "(?:(?<sign>[=!<>]=|[-+*/%<>])(?<operand>-?[\\d.]+|'[^']*'|\"[^\"]*\")"
            + "|(?:\\.toString\\(\\))?\\.(?<method>\\w+)\\((?<argument>'[^']*'|\"[^\"]*\")?\\))?}");

    private static final Map<String, String> PREDICATES = Map.of(
            "==", "eq",
            "!=", "neq",
            "<", "lt",
            "<=", "lte",
            ">", "gt",
            ">=", "gte",
            "equals", "eq",
            "contains", "containing",
            "startsWith", "startingWith",
            "endsWith", "endingWith");
    private static final Map<String, String> FUNCTIONS = Map.of(
            "toUpperCase", "toUpper()",
            "toLowerCase", "toLower()",
            "length", "length()",
            "trim", "trim()",
            "toString", "asString()");

    private GroovyAdvice() {}

    static void refuseStatement(Token first, Token second, Token third) {
        String advice = null;
        if (first.is("gremlin") && second.is(">")) {
            advice = "This is the Console's prompt. Leave it out.";
        } else if (first.is("def") && third.is("(")) {
            advice = NO_GROOVY + "a script cannot define a function. Send the query with parameters instead.";
        } else if (first.kind() == Kind.NAME && !second.is("=")) {
            advice = switch (first.text()) {
                case "if", "switch" ->
                    NO_GROOVY + "there is no " + first.text() + ". Use choose(), coalesce() or mergeV().";
                case "while" -> NO_GROOVY + "there is no while. Use repeat().until(), or for (x in list) { ... }.";
                case "try" -> NO_GROOVY + "there is no try. A script that fails is rolled back as a whole.";
                case "print", "println", "printf" ->
                    NO_GROOVY + "a script cannot print. Its last statement gives the results; format() builds text.";
                default -> null;
            };
        }
        if (advice != null) {
            throw new Mistake(first.place(), advice);
        }
    }

    /** Null unless the token is an operator of Groovy's. */
    static @Nullable String aboutSign(Token previous, Token token) {
        if (token.kind() != Kind.SIGN) {
            return null;
        }
        return switch (token.text()) {
            case "+", "-", "*", "/", "%", "+=", "-=", "++", "--" ->
                previous.kind() == Kind.STRING
                        ? NO_GROOVY
                                + "strings cannot be added. Use concat() or format(), or send the text as a parameter."
                        : NO_GROOVY + "there is no arithmetic. Use the math() step, as in g.inject(60).math('_ * 2').";
            case "==", "!=", "<", "<=", ">", ">=" ->
                NO_GROOVY + "there is no " + token.text() + ". Use a predicate, as in has('age', "
                        + PREDICATES.get(token.text()) + "(30)) or is(" + PREDICATES.get(token.text()) + "(30)).";
            case "&&", "||", "!" -> NO_GROOVY + "there is no " + token.text() + ". Use and(), or() and not().";
            case "?", "?." -> NO_GROOVY + "there is no " + token.text() + ". Use choose() or coalesce().";
            case "<<" -> NO_GROOVY + "there is no <<. Collect results with fold(), toList() or fill(list).";
            case "->", "=>" ->
                NO_GROOVY + "there are no lambdas. Give the step a traversal, as in map(values('name')).";
            case "=" ->
                "Only a variable can be assigned to, at the start of a statement. To set a value, use property().";
            default -> null;
        };
    }

    /** @param braces the closure's tokens, with its braces */
    static Mistake closure(String step, List<Token> braces) {
        Span place = braces.get(0).place().through(braces.get(braces.size() - 1).place());
        String exact = place.end() - place.start() > LONGEST_CLOSURE ? null : replacement(step, body(braces));
        return new Mistake(
                place, NO_GROOVY + "there are no closures. " + (exact != null ? "Write " + exact + "." : usual(step)));
    }

    /** The text without blanks, and with its one parameter called {@code it}. */
    private static String body(List<Token> braces) {
        boolean named = braces.size() > 3 && braces.get(2).is("->");
        String parameter = named ? braces.get(1).text() : "it";
        return braces.stream()
                .skip(named ? 3 : 1)
                .map(token -> token.is(parameter) ? "it" : token.place().text())
                .collect(Collectors.joining("", "{", ""));
    }

    /** The steps that do what a common closure does, or null. */
    private static @Nullable String replacement(String step, String body) {
        Matcher parts = BODY.matcher(body);
        if (!parts.matches()) {
            return null;
        }
        String key = parts.group("key");
        String token = parts.group("token");
        String read = key != null ? "values(" + key + ")." : token != null ? token + "()." : "";
        String operation = parts.group("sign") != null ? parts.group("sign") : parts.group("method");
        String operand = parts.group("sign") != null ? parts.group("operand") : parts.group("argument");
        if (operation != null && operand != null && PREDICATES.containsKey(operation)) {
            String predicate = PREDICATES.get(operation) + "(" + operand + ")";
            String test = key != null ? "has(" + key + ", " + predicate + ")" : read + "is(" + predicate + ")";
            return switch (step) {
                case "filter" -> token == null ? test : "filter(" + test + ")";
                case "until", "emit" -> step + "(" + test + ")";
                default -> null;
            };
        }
        String steps = null;
        if (operation == null && !read.isEmpty()) {
            steps = read.substring(0, read.length() - 1);
        } else if (operation != null && operand == null && FUNCTIONS.containsKey(operation)) {
            steps = read + FUNCTIONS.get(operation);
        } else if (parts.group("sign") != null && operand != null && operand.matches("-?[\\d.]+")) {
            steps = read + "math('_ " + operation + " " + operand + "')";
        }
        return steps == null
                ? null
                : switch (step) {
                    case "map", "flatMap" -> steps;
                    case "by" -> "by(" + steps + ")";
                    default -> null;
                };
    }

    private static String usual(String step) {
        return switch (step) {
            case "filter", "findAll", "find" -> "Filter with has(), is() or where(), as in has('city', 'London').";
            case "map", "flatMap", "collect" -> "Use steps such as values(), project(), math() or format().";
            case "by" -> "Give by() a key or a traversal, as in by('name') or by(out().count()).";
            case "until", "emit" -> "Give " + step + "() a traversal, as in " + step + "(has('code', 'AUS')).";
            case "sideEffect" -> "Use count(), aggregate('x') or property(), or give sideEffect() a traversal.";
            case "sack" -> "Use an operator, as in sack(sum).by('dist'). To build a map, use group().";
            case "withSack" -> "Give withSack() the first value itself, as in withSack(0) or withSack([]).";
            case "withSideEffect" -> "Give withSideEffect() the value itself, as in withSideEffect('x', []).";
            case "fold", "inject" -> "Use sum(), max() or an operator, as in fold(1, mult).";
            case "sort" -> "Sort with order().by(), as in order().by('name', desc).";
            case "each", "forEach", "forEachRemaining", "times" ->
                "End the script with the traversal to get its results, or write for (x in list) { ... }.";
            case "clock", "clockWithResult" -> "To time a traversal, end it with profile().";
            default -> "Give the step a traversal instead.";
        };
    }
}
