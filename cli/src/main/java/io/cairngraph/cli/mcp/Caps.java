package io.cairngraph.cli.mcp;

import io.cairngraph.cli.output.Plain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How much of an answer an agent gets. One that is cut says so, since a model would take a part for the whole. */
public record Caps(int results, int characters) {
    public Caps {
        if (results < 1 || characters < 1) {
            throw new IllegalArgumentException("--max-results and --max-characters must be positive.");
        }
    }

    /** How many to ask for: one more than is shown tells whether there are more. */
    long wanted() {
        return results + 1L;
    }

    /** One line of JSON for each result. */
    String lines(List<@Nullable Object> all) {
        StringBuilder text = new StringBuilder();
        int shown = 0;
        for (Object result : all.subList(0, Math.min(results, all.size()))) {
            String line = Plain.json(result);
            if (text.length() + line.length() > characters) {
                if (shown == 0) {
                    return cut(line);
                }
                break;
            }
            text.append(line).append('\n');
            shown++;
        }
        if (shown < all.size()) {
            return text + "Cut: these are only the first " + shown
                    + " results. Use count(), a filter or fewer properties, or page with order() and range().";
        }
        return all.isEmpty() ? "No results." : text.toString().stripTrailing();
    }

    String cut(String text) {
        if (text.length() <= characters) {
            return text;
        }
        return text.substring(0, characters - (Character.isHighSurrogate(text.charAt(characters - 1)) ? 1 : 0))
                + "\nCut: this is only the start of a result of " + text.length()
                + " characters. Use unfold() or limit(local, n), or ask for less.";
    }
}
