package io.cairngraph.server.query.syntax;

import io.cairngraph.server.query.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;

/** Cuts a script into tokens. */
final class Lexer {
    private static final List<String> LONG_SIGNS =
            List.of("..<", "..", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "<<", "+=", "-=", "++", "--", "?.");
    private static final String ESCAPED = "btnfru01234567\"'\\$\r\n";

    private final String script;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private boolean startsLine = true;

    private Lexer(String script) {
        this.script = script;
    }

    /** The last token is the end or a fault. */
    static List<Token> tokens(String script) {
        Lexer lexer = new Lexer(script);
        Token token;
        do {
            token = lexer.next();
            lexer.tokens.add(token);
            lexer.startsLine = false;
        } while (token.kind() != Kind.END && token.kind() != Kind.FAULT);
        return lexer.tokens;
    }

    private Token next() {
        if (!skipBlanks()) {
            return fault(at, at + 2, "This comment is never closed. End it with */.");
        }
        int start = at;
        if (at == script.length()) {
            // A mistake at the end is shown after the last token, not on a blank line below it.
            int last =
                    tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).place().end();
            return new Token(Kind.END, "", new Span(script, last, last), true);
        }
        char first = script.charAt(at);
        if (first == '\'' || first == '"') {
            return string(first);
        } else if (isDigit(at)) {
            return number();
        } else if (Character.isJavaIdentifierStart(first)) {
            skipWord();
            return token(Kind.NAME, start, script.substring(start, at));
        } else if ("‘’“”`".indexOf(first) >= 0) {
            return fault(at, at + 1, "This is not a plain quotation mark. Write ' or \".");
        }
        if ("()[]{},;:".indexOf(first) < 0) {
            for (String sign : LONG_SIGNS) {
                if (script.startsWith(sign, at)) {
                    at += sign.length();
                    return token(Kind.SIGN, start, sign);
                }
            }
        }
        at = script.offsetByCodePoints(at, 1);
        return token(Kind.SIGN, start, script.substring(start, at));
    }

    /** False at a comment that has no end. */
    private boolean skipBlanks() {
        while (at < script.length()) {
            char c = script.charAt(at);
            if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B') {
                startsLine |= c == '\n' || c == '\r';
                at++;
            } else if (c == '\\' && (peek(at + 1) == '\n' || peek(at + 1) == '\r')) {
                at += script.startsWith("\r\n", at + 1) ? 3 : 2;
            } else if (script.startsWith("//", at)) {
                while (at < script.length() && peek(at) != '\n' && peek(at) != '\r') {
                    at++;
                }
            } else if (script.startsWith("/*", at)) {
                int end = script.indexOf("*/", at + 2);
                if (end < 0) {
                    return false;
                }
                at = end + 2;
            } else {
                break;
            }
        }
        return true;
    }

    private Token string(char mark) {
        int start = at;
        String triple = String.valueOf(mark).repeat(3);
        String quote = script.startsWith(triple, at) ? triple : String.valueOf(mark);
        boolean escapes = false;
        for (at += quote.length(); !script.startsWith(quote, at); at++) {
            if (at >= script.length()) {
                return fault(start, start + 1, "This string is never closed. End it with " + quote + ".");
            } else if (peek(at) == '\\') {
                escapes = true;
                if (++at < script.length() && ESCAPED.indexOf(peek(at)) < 0) {
                    return fault(at - 1, at + 1, "A backslash in a string is written twice: \\\\" + peek(at) + ".");
                }
            }
        }
        String text = script.substring(start + quote.length(), at);
        at += quote.length();
        try {
            return token(Kind.STRING, start, escapes ? StringEscapeUtils.unescapeJava(text) : text);
        } catch (IllegalArgumentException e) {
            return fault(start, at, "\\u takes four hexadecimal digits. A backslash itself is written twice.");
        }
    }

    private Token number() {
        int start = at;
        skipWord();
        if (peek(at) == '.' && isDigit(at + 1)) {
            at++;
            skipWord();
        }
        if ("eE".indexOf(peek(at - 1)) >= 0 && "+-".indexOf(peek(at)) >= 0 && isDigit(at + 1)) {
            at++;
            skipWord();
        }
        return token(Kind.NUMBER, start, script.substring(start, at));
    }

    private void skipWord() {
        while (Character.isJavaIdentifierPart(peek(at)) && !Character.isIdentifierIgnorable(peek(at))) {
            at++;
        }
    }

    private boolean isDigit(int index) {
        return peek(index) >= '0' && peek(index) <= '9';
    }

    private char peek(int index) {
        return index < script.length() ? script.charAt(index) : ' ';
    }

    private Token token(Kind kind, int start, String text) {
        return new Token(kind, text, new Span(script, start, at), startsLine);
    }

    private Token fault(int start, int end, String sentences) {
        return new Token(Kind.FAULT, sentences, new Span(script, start, end), startsLine);
    }
}
