package io.cairngraph.server.wire;

import io.cairngraph.server.format.ResultWriter;
import io.cairngraph.server.query.Driver;
import io.cairngraph.server.query.syntax.Terminals;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;

/**
 * The text that answers {@code /gremlin/explain} and {@code /gremlin/profile}: the result of the step of that name, under
 * the heading without which graph-notebook shows nothing.
 */
record PlanReport(Kind kind, String query) implements ResultWriter {
    enum Kind {
        /** Statements before the last must run to give it their variables, but what they write is undone. */
        EXPLAIN("Neptune Gremlin Explain", ".explain();g.tx().rollback()"),
        PROFILE("Neptune Gremlin Profile", ".profile()");

        private final String heading;
        private final String ending;

        Kind(String heading, String ending) {
            this.heading = heading;
            this.ending = ending;
        }
    }

    /** The query without the calls that run it, and with the one that reports on it. */
    String script() {
        return Terminals.strip(query) + kind.ending;
    }

    @Override
    public void writeResults(List<?> results, boolean first, Driver driver, OutputStream target) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Object result : results) {
            text.append(result).append('\n');
            if (result instanceof TraversalMetrics profile) {
                text.append(String.format(
                        Locale.ROOT, "\nQuery Execution: %.3f\n", profile.getDuration(TimeUnit.NANOSECONDS) / 1e6));
            }
        }
        target.write(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public Envelope envelope(UUID requestId, int resultCount) {
        String heading = "Cairn's report, for clients of " + kind.heading + "\n\n";
        return new Envelope(heading.getBytes(StandardCharsets.UTF_8), new byte[0]);
    }
}
