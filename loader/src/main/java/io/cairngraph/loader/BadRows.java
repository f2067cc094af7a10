package io.cairngraph.loader;

import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.shaded.jackson.core.JsonFactory;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.jspecify.annotations.Nullable;

/** Stops a load at its first bad row or, if so asked, writes each as a line of JSON. */
final class BadRows implements Closeable {
    private static final int SHOWN = 3;

    private final boolean skip;
    private final @Nullable Path file;
    private final List<String> first = new ArrayList<>();
    private @Nullable JsonGenerator json;
    private long count;

    BadRows(LoadOptions options) {
        this.skip = options.is(LoadOption.SKIP_BAD_ROWS);
        this.file = options.get(LoadOption.BAD_ROWS);
    }

    void add(BadRow row) {
        if (!skip) {
            throw new LoadException(row + ". Nothing was loaded; --skip-bad-rows would load the rest.");
        }
        if (count++ < SHOWN) {
            first.add("Skipped " + row + ".");
        }
        if (file != null) {
            try {
                write(row, file);
            } catch (IOException e) {
                throw unwritable(e);
            }
        }
    }

    private void write(BadRow row, Path path) throws IOException {
        if (json == null) {
            json = new JsonFactory()
                    .createGenerator(Files.newOutputStream(path))
                    .setRootValueSeparator(null);
        }
        json.writeStartObject();
        json.writeStringField("file", row.file());
        json.writeNumberField("line", row.line());
        json.writeStringField("column", row.column());
        json.writeStringField("cause", row.cause());
        json.writeStringField("row", row.text());
        json.writeEndObject();
        json.writeRaw('\n');
    }

    long count() {
        return count;
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(first);
        if (count > 0 && file != null) {
            notes.add("Every skipped row is in " + file + ".");
        }
        return notes;
    }

    private LoadException unwritable(IOException cause) {
        return new LoadException("Cannot write the bad rows to " + file + ": " + cause, cause);
    }

    @Override
    public void close() {
        try {
            if (json != null) {
                json.close();
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }
}
