package io.cairngraph.cli.mcp;

import io.cairngraph.server.execution.Request;
import io.cairngraph.server.query.Outline;
import io.cairngraph.server.query.Queries;
import io.cairngraph.server.query.syntax.Terminals;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each tool does with its arguments, which have been checked against its schema. */
record GraphTools(Requests requests, Caps caps, boolean writable) {
    private static final String FINAL_PLAN = "Final Traversal";

    String schema(Map<String, Object> arguments) throws IOException {
        Object label = arguments.get("label");
        String only = label == null ? "" : ".filter(select('label').is(name))";
        Map<String, Object> parameters = label == null ? Map.of() : Map.of("name", label);
        return "Labels:\n" + caps.lines(read("g.call('cairn.schema')" + only, parameters)) + "\n\nIndexes:\n"
                + caps.lines(read("g.call('cairn.index.list')" + only, parameters));
    }

    String query(Map<String, Object> arguments) throws IOException {
        return caps.lines(read(script(arguments), parameters(arguments)));
    }

    String write(Map<String, Object> arguments) throws IOException {
        return caps.lines(
                requests.run(script(arguments), parameters(arguments), Map.of(Request.RESULT_LIMIT, caps.wanted())));
    }

    String explain(Map<String, Object> arguments) throws IOException {
        String report = Boolean.TRUE.equals(arguments.get("profile")) ? ".profile().next()" : ".explain()";
        String text =
                String.valueOf(read(Terminals.strip(script(arguments)) + report + ".toString()", parameters(arguments))
                        .get(0));
        // Before that comes the traversal again after each of twenty strategies.
        return caps.cut(text.substring(Math.max(0, text.indexOf(FINAL_PLAN))));
    }

    String search(Map<String, Object> arguments) throws IOException {
        String kind = arguments.containsKey("query") ? "text" : arguments.containsKey("vector") ? "vector" : "geo";
        if (kind.equals("geo") && !arguments.containsKey("near")) {
            throw new IllegalArgumentException(
                    "Give query for a text index, near for a geo index, or vector for a vector index.");
        }
        Map<String, Object> search = new HashMap<>(arguments);
        search.put(
                "limit",
                Math.min(caps.wanted(), arguments.get("limit") instanceof Number asked ? asked.longValue() : 10));
        return caps.lines(read("g.call('cairn.search." + kind + "', search)", Map.of("search", search)));
    }

    /** The server enforces this, with the reader's role. The check here gives better advice, and covers older servers. */
    private List<@Nullable Object> read(String script, Map<String, ?> parameters) throws IOException {
        Outline outline = Queries.local(script, parameters).outline();
        // Even a reader may change their own password, and cancel their own work.
        if (outline.mutates()
                || outline.services().stream()
                        .anyMatch(name -> name.startsWith("cairn.user.") || name.endsWith(".cancel"))) {
            throw new IllegalArgumentException("This tool only reads. "
                    + (writable
                            ? "Use the write tool."
                            : "To allow changes, the user must start cairn mcp with --write."));
        }
        return requests.run(script, parameters, Map.of(Request.READ_ONLY, true, Request.RESULT_LIMIT, caps.wanted()));
    }

    private static String script(Map<String, Object> arguments) {
        return String.valueOf(arguments.get("gremlin"));
    }

    private static Map<String, ?> parameters(Map<String, Object> arguments) {
        Map<String, @Nullable Object> parameters = new HashMap<>();
        if (arguments.get("parameters") instanceof Map<?, ?> given) {
            given.forEach((name, value) -> parameters.put(name.toString(), value));
        }
        return parameters;
    }
}
