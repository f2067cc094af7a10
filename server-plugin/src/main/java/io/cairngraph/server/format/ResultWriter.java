package io.cairngraph.server.format;

import io.cairngraph.server.query.Driver;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;

/** Writes a response whose results come in batches and are not kept: first the results, and then what goes round them. */
public interface ResultWriter {
    @SuppressWarnings("ArrayRecordComponent") // It is written once and never compared.
    record Envelope(byte[] before, byte[] after) {}

    /** Appends results. {@code first} says that none comes before them. */
    void writeResults(List<?> results, boolean first, Driver driver, OutputStream target) throws IOException;

    Envelope envelope(UUID requestId, int resultCount) throws IOException;
}
