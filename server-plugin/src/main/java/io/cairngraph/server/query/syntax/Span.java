package io.cairngraph.server.query.syntax;

import java.util.LinkedHashMap;
import java.util.Map;

/** A stretch of a script, from {@code start} up to {@code end}, in UTF-16 units. */
public record Span(String script, int start, int end) {
    /** How much of a long line is shown on each side of the place. */
    private static final int CONTEXT = 60;

    public String text() {
        return script.substring(start, end);
    }

    Span through(Span last) {
        return new Span(script, start, last.end);
    }

    /** For clients: {@code line} and {@code column} count from 1, and {@code offset} from 0. */
    public Map<String, Integer> position() {
        Map<String, Integer> position = new LinkedHashMap<>();
        position.put("line", line());
        position.put("column", column());
        position.put("offset", start);
        position.put("length", end - start);
        return position;
    }

    /** Names the place, and shows its line with carets below. */
    String show() {
        int from = Math.max(lineStart(), start - CONTEXT);
        int to = start;
        while (to < script.length() && to < start + CONTEXT && "\r\n".indexOf(script.charAt(to)) < 0) {
            to++;
        }
        from += from > 0 && Character.isHighSurrogate(script.charAt(from - 1)) && from < start ? 1 : 0;
        to -= to > start && Character.isHighSurrogate(script.charAt(to - 1)) ? 1 : 0;
        String before = (from > lineStart() ? "..." : "") + script.substring(from, start);
        return "At line %d, column %d:\n%s\n%s%s"
                .formatted(
                        line(),
                        column(),
                        (before + script.substring(start, to)).replaceAll("\\p{Cc}", " "),
                        " ".repeat(before.codePointCount(0, before.length())),
                        "^".repeat(Math.max(1, Math.min(end, to) - start)));
    }

    private int lineStart() {
        return script.lastIndexOf('\n', start - 1) + 1;
    }

    private int line() {
        return 1 + (int) script.chars().limit(start).filter(c -> c == '\n').count();
    }

    private int column() {
        return start - lineStart() + 1;
    }
}
