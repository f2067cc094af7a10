package io.cairngraph.server.format;

import io.cairngraph.server.query.Driver;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/** One result a line, as the Console prints them. */
final class TextFormat implements ResultWriter {
    @Override
    public void writeResults(List<?> results, boolean first, Driver driver, OutputStream target) throws IOException {
        Writer text = new OutputStreamWriter(target, StandardCharsets.UTF_8);
        for (Object result : results) {
            text.write("==>" + result + "\n");
        }
        text.flush();
    }

    @Override
    public Envelope envelope(UUID requestId, int resultCount) {
        return new Envelope(new byte[0], new byte[0]);
    }
}
