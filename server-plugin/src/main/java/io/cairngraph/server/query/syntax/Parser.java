package io.cairngraph.server.query.syntax;

import io.cairngraph.server.query.syntax.Expression.Assignment;
import io.cairngraph.server.query.syntax.Expression.Call;
import io.cairngraph.server.query.syntax.Expression.Cast;
import io.cairngraph.server.query.syntax.Expression.Chain;
import io.cairngraph.server.query.syntax.Expression.Index;
import io.cairngraph.server.query.syntax.Expression.ListOf;
import io.cairngraph.server.query.syntax.Expression.Literal;
import io.cairngraph.server.query.syntax.Expression.Loop;
import io.cairngraph.server.query.syntax.Expression.MapOf;
import io.cairngraph.server.query.syntax.Expression.Name;
import io.cairngraph.server.query.syntax.Expression.Range;
import io.cairngraph.server.query.syntax.Expression.SetOf;
import io.cairngraph.server.query.syntax.Expression.Template;
import io.cairngraph.server.query.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;

/**
 * A recursive-descent parser for TinkerPop's {@code gremlin-lang}, widened by the Groovy that pasted scripts hold. The
 * stock grammar has no variables, and a rule for each overload of each step, so it cannot say what was meant.
 *
 * <pre>
 * statement  = [def | Type] name "=" expression | "for" "(" name "in" expression ")" "{" statement* "}" | expression
 * expression = chain [".." chain] {"as" Type}
 * chain      = ["(" Type ")"] primary {"." name [arguments] | "[" expressions "]"}
 * primary    = number | string | name | ["new"] name arguments | list | map | set | "(" expression ")"
 * </pre>
 */
public final class Parser {
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\\\)\\$\\{?\\s*+([\\p{L}_]\\w*+)");
    private static final Set<String> PRIMITIVES = Set.of("byte", "short", "int", "long", "float", "double");

    private final List<Token> tokens;
    private final IntConsumer depthCheck;
    private int at;
    private int depth;

    private Parser(List<Token> tokens, IntConsumer depthCheck) {
        this.tokens = tokens;
        this.depthCheck = depthCheck;
    }

    /**
     * The statements of a script.
     *
     * @param depthCheck told how many brackets are open whenever one opens; it throws to protect the recursion
     */
    public static List<Expression> parse(String script, IntConsumer depthCheck) {
        Parser parser = new Parser(Lexer.tokens(script), depthCheck);
        List<Expression> statements = parser.statements();
        if (parser.peek(0).kind() != Kind.END) {
            throw parser.unexpected("a statement");
        }
        return statements;
    }

    private List<Expression> statements() {
        List<Expression> statements = new ArrayList<>();
        while (peek(0).kind() != Kind.END && !peek(0).is("}")) {
            if (peek(0).is("import")) {
                do {
                    at++;
                } while (!endsStatement() && peek(0).kind() != Kind.FAULT);
            } else if (!accept(";")) {
                statements.add(statement());
                // TinkerPop's grammar needs nothing between two traversals.
                if (!endsStatement() && !peek(0).is("g")) {
                    throw unexpected("a dot, a semicolon or a new line");
                }
            }
        }
        return statements;
    }

    private boolean endsStatement() {
        return peek(0).startsLine() || peek(0).is(";") || peek(0).is("}");
    }

    private Expression statement() {
        GroovyAdvice.refuseStatement(peek(0), peek(1), peek(2));
        if (peek(0).is("for") && peek(1).is("(")) {
            return loop();
        } else if (accept("return")) {
            Expression result = expression();
            accept(";");
            if (peek(0).kind() != Kind.END) {
                throw unexpected("the end of the script after its return");
            }
            return result;
        }
        accept("final");
        Token type = peek(0);
        boolean declared = isName(0) && isName(1) && !peek(1).startsLine() && peek(2).is("=");
        at += declared ? 1 : 0;
        if (!isName(0) || !peek(1).is("=")) {
            return expression();
        }
        Name variable = name();
        at++;
        Expression value = expression();
        boolean converts = declared && (PRIMITIVES.contains(type.text()) || type.is("Set"));
        return new Assignment(
                variable, converts ? new Chain(List.of(value, new Cast(type.text(), type.place()))) : value);
    }

    private Expression loop() {
        at++;
        Token bracket = open("(");
        at += isName(0) && isName(1) && !peek(1).is("in") ? 1 : 0;
        Name variable = name();
        if (!accept("in") && !accept(":")) {
            throw unexpected("a loop of the form for (x in list) { ... }");
        }
        List<Expression> parts = new ArrayList<>(List.of(expression()));
        close(bracket, ")");
        if (peek(0).is("{")) {
            Token brace = open("{");
            parts.addAll(statements());
            close(brace, "}");
        } else {
            depthCheck.accept(++depth);
            parts.add(statement());
            depth--;
        }
        return new Loop(variable, parts);
    }

    private Expression expression() {
        Expression value = chain();
        if (peek(0).is("..") || peek(0).is("..<")) {
            Token dots = take();
            value = new Range(value, chain(), dots.is("..<"), dots.place());
        }
        if (!peek(0).is("as") || !isName(1)) {
            return value;
        }
        List<Expression> parts = new ArrayList<>(List.of(value));
        while (peek(0).is("as") && isName(1)) {
            at++;
            Name type = name();
            parts.add(new Cast(type.name(), type.place()));
        }
        return new Chain(parts);
    }

    private Expression chain() {
        boolean cast = peek(0).is("(") && isName(1) && peek(2).is(")") && PRIMITIVES.contains(peek(1).text());
        // [(int): 1] has a key in brackets, not a cast.
        Token type = cast && !peek(3).is(":") ? peek(1) : null;
        at += type != null ? 3 : 0;
        List<Expression> parts = new ArrayList<>(List.of(primary()));
        while (true) {
            if (accept(".")) {
                parts.add(nameOrCall());
            } else if (peek(0).is("[") && !peek(0).startsLine()) {
                Token bracket = open("[");
                parts.add(new Index(items(bracket, "]"), bracket.place().through(peek(-1).place())));
            } else {
                break;
            }
        }
        if (type != null) {
            parts.add(new Cast(type.text(), type.place()));
        }
        return parts.size() == 1 ? parts.get(0) : new Chain(parts);
    }

    private Expression primary() {
        Token token = peek(0);
        if (token.kind() == Kind.STRING) {
            return string(take());
        } else if (token.kind() == Kind.NUMBER || token.is("-") || token.is("+")) {
            return number();
        } else if (token.is("[")) {
            return listOrMap();
        } else if (token.is("{")) {
            refuseClosureAmongArguments();
            return new SetOf(items(open("{"), "}"), token.place());
        } else if (token.is("(")) {
            open("(");
            Expression inner = expression();
            close(token, ")");
            return inner;
        } else if (!isName(0)) {
            throw unexpected("a value");
        }
        at += token.is("new") && isName(1) ? 1 : 0;
        skipPackage();
        return nameOrCall();
    }

    /** Translators write types in full, as {@code java.util.UUID}. Only the simple name is ever looked up. */
    private void skipPackage() {
        if ((peek(0).is("java") || peek(0).is("org")) && peek(1).is(".")) {
            int ahead = 0;
            while (isName(ahead)
                    && Character.isLowerCase(peek(ahead).text().charAt(0))
                    && peek(ahead + 1).is(".")) {
                ahead += 2;
            }
            at += isName(ahead) && Character.isUpperCase(peek(ahead).text().charAt(0)) ? ahead : 0;
        }
    }

    private static Expression string(Token token) {
        List<String> names = token.text().contains("$") && token.place().text().startsWith("\"")
                ? PLACEHOLDER
                        .matcher(token.place().text())
                        .results()
                        .map(found -> found.group(1))
                        .toList()
                : List.of();
        return names.isEmpty()
                ? new Literal(token.text(), token.place())
                : new Template(token.text(), names, token.place());
    }

    private Expression number() {
        Token first = peek(0);
        boolean negative = first.is("-");
        if (first.kind() == Kind.SIGN) {
            if (peek(1).kind() != Kind.NUMBER && !peek(1).is("Infinity")) {
                throw unexpected("a value");
            }
            at++;
        }
        Token digits = take();
        Span place = first.place().through(digits.place());
        if (digits.is("Infinity")) {
            return new Literal(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY, place);
        }
        return new Literal(Numbers.read(digits.text(), negative, place), place);
    }

    private Expression nameOrCall() {
        Name name = name();
        Expression result = peek(0).is("(") ? new Call(name.name(), arguments(), name.place()) : name;
        if (peek(0).is("{") && !peek(0).startsLine()) {
            throw GroovyAdvice.closure(name.name(), braces());
        }
        return result;
    }

    /** Named arguments, as in {@code new SeedStrategy(seed: 1)}, are one map. */
    private List<Expression> arguments() {
        Token bracket = open("(");
        List<Expression> arguments = new ArrayList<>();
        while (!peek(0).is(")")) {
            if ((isName(0) || peek(0).kind() == Kind.STRING) && peek(1).is(":")) {
                arguments.add(entries(key(), bracket, ")"));
                return arguments;
            }
            arguments.add(expression());
            if (!accept(",")) {
                break;
            }
        }
        close(bracket, ")");
        return arguments;
    }

    private Expression listOrMap() {
        Token bracket = open("[");
        if (accept(":")) {
            close(bracket, "]");
            return new MapOf(List.of(), bracket.place());
        }
        List<Expression> items = new ArrayList<>();
        if (!peek(0).is("]")) {
            items.add(key());
            if (peek(0).is(":")) {
                return entries(items.get(0), bracket, "]");
            } else if (!accept(",")) {
                close(bracket, "]");
                return new ListOf(items, bracket.place());
            }
        }
        items.addAll(items(bracket, "]"));
        return new ListOf(items, bracket.place());
    }

    /** A bare word before a colon is a string, even if it names a variable or constant. */
    private Expression key() {
        return isName(0) && peek(1).is(":") ? new Literal(peek(0).text(), take().place()) : expression();
    }

    private Expression entries(Expression firstKey, Token bracket, String closing) {
        List<Expression> parts = new ArrayList<>(List.of(firstKey));
        while (true) {
            if (!accept(":")) {
                throw unexpected("a colon after the map's key");
            }
            parts.add(expression());
            if (!accept(",") || peek(0).is(closing)) {
                break;
            }
            parts.add(key());
        }
        close(bracket, closing);
        return new MapOf(parts, bracket.place());
    }

    private List<Expression> items(Token bracket, String closing) {
        List<Expression> items = new ArrayList<>();
        while (!peek(0).is(closing)) {
            items.add(expression());
            if (!accept(",")) {
                break;
            }
        }
        close(bracket, closing);
        return items;
    }

    /** Braces hold a set in Gremlin, and a closure in Groovy. A closure's parameter tells them apart. */
    private void refuseClosureAmongArguments() {
        List<Token> body = braces();
        if (body.stream().anyMatch(token -> token.is("it") || token.is("->"))) {
            throw GroovyAdvice.closure(peek(-1).is("(") ? peek(-2).text() : "", body);
        }
    }

    /** The tokens from the brace that is next to the one that closes it, or to the end. */
    private List<Token> braces() {
        int end = at;
        int open = 0;
        do {
            open += tokens.get(end).is("{") ? 1 : tokens.get(end).is("}") ? -1 : 0;
        } while (++end < tokens.size() && open > 0);
        return tokens.subList(at, end);
    }

    private Name name() {
        if (!isName(0)) {
            throw unexpected(peek(-1).is(".") ? "a step after the dot" : "a name");
        }
        return new Name(peek(0).text(), take().place());
    }

    private Token open(String sign) {
        if (!peek(0).is(sign)) {
            throw unexpected(sign);
        }
        depthCheck.accept(++depth);
        return take();
    }

    private void close(Token bracket, String sign) {
        if (accept(sign)) {
            depth--;
        } else if (peek(0).kind() == Kind.END) {
            throw new Mistake(bracket.place(), "This " + bracket.text() + " is never closed. Add a " + sign + ".");
        } else if (bracket.is("{") && peek(0).is(":")) {
            throw new Mistake(bracket.place(), "A map is written in square brackets: [name: 'Ada'].");
        } else {
            throw unexpected("a comma or " + sign);
        }
    }

    private Mistake unexpected(String expected) {
        Token token = peek(0);
        String advice = token.kind() == Kind.FAULT ? token.text() : GroovyAdvice.aboutSign(peek(-1), token);
        if (advice != null) {
            return new Mistake(token.place(), advice);
        }
        return new Mistake(
                token.place(),
                "Expected " + expected + (token.kind() == Kind.END ? ", but the script ends." : " here."));
    }

    private boolean accept(String signOrName) {
        boolean found = peek(0).is(signOrName);
        at += found ? 1 : 0;
        return found;
    }

    private boolean isName(int ahead) {
        return peek(ahead).kind() == Kind.NAME;
    }

    private Token take() {
        return tokens.get(at++);
    }

    private Token peek(int ahead) {
        return tokens.get(Math.max(0, Math.min(at + ahead, tokens.size() - 1)));
    }
}
