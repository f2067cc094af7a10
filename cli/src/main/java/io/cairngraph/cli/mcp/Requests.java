package io.cairngraph.cli.mcp;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way to a graph. Thread-safe. */
public interface Requests {
    /**
     * Runs a script as one transaction, and gives its results as {@link io.cairngraph.cli.output.Plain} values.
     *
     * @param options the request's other fields
     */
    List<@Nullable Object> run(String script, Map<String, ?> parameters, Map<String, ?> options) throws IOException;
}
