package io.cairngraph.server.query.syntax;

/**
 * A word, literal or sign of a script.
 *
 * @param text as written, but for a string its value, and for a fault what is wrong
 */
record Token(Kind kind, String text, Span place, boolean startsLine) {
    enum Kind {
        NAME,
        NUMBER,
        STRING,
        SIGN,
        /** Text that is no token. It ends the tokens, and is reported only if the parser finds nothing wrong before it. */
        FAULT,
        END
    }

    boolean is(String signOrName) {
        return (kind == Kind.SIGN || kind == Kind.NAME) && text.equals(signOrName);
    }
}
