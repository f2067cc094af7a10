package io.cairngraph.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairngraph.benchmarks.harness.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Queries in a resource, each below a line {@code -- NAME}, or {@code // NAME} in Cypher. Where an engine's dialect or
 * planner needs another text, that follows under {@code NAME @engine}. Lines that begin with three such marks are comments.
 */
public final class QueryTexts {
    private final Map<String, String> texts = new HashMap<>();
    private final Engine engine;

    /** Reads those beside the named {@link Workload#gremlin} class. */
    public QueryTexts(String gremlin, Engine engine) throws IOException {
        this.engine = engine;
        String resource = "/" + gremlin.replace('.', '/') + (engine == Engine.DUCKDB ? ".sql" : ".cypher");
        try (InputStream stream = QueryTexts.class.getResourceAsStream(resource)) {
            String all = stream == null ? "" : new String(stream.readAllBytes(), UTF_8);
            Stream.of(all.replaceAll("(?m)^(---|///).*\n", "").split("(?m)^(--|//) "))
                    .skip(1)
                    .map(section -> section.split("\n", 2))
                    .forEach(section -> texts.put(section[0], section[1].strip()));
        }
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(texts.getOrDefault(name + " @" + engine, texts.get(name)));
    }

    /** The names of a text's parameters, in order and with repeats. */
    public static List<String> parameters(String text) {
        return Pattern.compile("\\$(\\w+)")
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** A result as Gremlin gives it: a map from the columns' names, or the value of the only column. */
    public static @Nullable Object result(Map<String, ?> columns) {
        return columns.size() == 1 ? columns.values().iterator().next() : columns;
    }
}
