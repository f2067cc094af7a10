package io.cairngraph.server.monitor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/**
 * A log of one JSON object a line, so that no text from a user can forge a line. The newest of its ten files is
 * {@code name.0.log}. Thread-safe, and a second process that opens the same log writes files of its own.
 */
public final class JsonLog implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int FILE_BYTES = 16 << 20;
    private static final int FILES = 10;

    private final FileHandler files;

    public JsonLog(Path folder, String name) {
        try {
            files = new FileHandler(
                    folder.toString().replace("%", "%%") + "/" + name + ".%g.log", FILE_BYTES, FILES, true);
            files.setEncoding(StandardCharsets.UTF_8.name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.setFormatter(new Formatter() {
            @Override
            public String format(LogRecord line) {
                return line.getMessage() + "\n";
            }
        });
    }

    public void write(String event, Map<String, ?> facts) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("time", Instant.now().toString());
        line.put("event", event);
        line.putAll(facts);
        files.publish(new LogRecord(Level.INFO, JSON.valueToTree(line).toString()));
    }

    @Override
    public void close() {
        files.close();
    }
}
