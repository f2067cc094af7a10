package io.cairngraph.server.query.syntax;

import java.util.List;
import java.util.Set;

/** The calls that end a traversal. */
public final class Terminals {
    private static final Set<String> NAMES =
            Set.of("toList", "toSet", "toBulkSet", "iterate", "next", "tryNext", "hasNext", "explain", "profile");

    private Terminals() {}

    /** The script up to the last step of its last traversal, so that {@code .explain()} or {@code .profile()} can follow. */
    public static String strip(String script) {
        List<Token> tokens = Lexer.tokens(script);
        int end = tokens.size() - 1;
        if (tokens.get(end).kind() == Token.Kind.FAULT) {
            return script;
        }
        while (end > 0 && tokens.get(end - 1).is(";")) {
            end--;
        }
        for (int length = before(tokens, end); length > 0; length = before(tokens, end)) {
            end -= length;
        }
        return script.substring(0, end == 0 ? 0 : tokens.get(end - 1).place().end());
    }

    /** The number of tokens in a {@code .toList()} or {@code .next(5)} that ends here, or 0. */
    private static int before(List<Token> tokens, int end) {
        for (int length = 4; length <= Math.min(5, end); length++) {
            if (tokens.get(end - length).is(".")
                    && NAMES.contains(tokens.get(end - length + 1).text())
                    && tokens.get(end - length + 2).is("(")
                    && tokens.get(end - 1).is(")")) {
                return length;
            }
        }
        return 0;
    }
}
