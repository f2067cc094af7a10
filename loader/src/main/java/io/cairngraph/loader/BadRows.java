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

/**
 * Stops a load for its first bad row or, if so asked, writes each as a line of JSON. Before it stops, the load reads on
 * to the file's first good row, so that skipping is offered only where it would leave something.
 */
final class BadRows implements Closeable {
    private static final int SHOWN = 3;
    private static final int KEPT = 20;

    /** How many bad rows in a row, from a file's first, show that the fault is the file's. */
    private static final int ENOUGH = 1000;

    private final boolean skip;
    private final @Nullable Path file;
    private final List<BadRow> first = new ArrayList<>();
    private @Nullable JsonGenerator json;
    private long count;

    BadRows(LoadOptions options) {
        this.skip = options.is(LoadOption.SKIP_BAD_ROWS);
        this.file = options.get(LoadOption.BAD_ROWS);
    }

    /** Whether the load must stop, once it is known if the file has a good row. */
    boolean isPending() {
        return !skip && count > 0;
    }

    LoadException refusal(boolean othersAreGood) {
        String outlook = othersAreGood
                ? "; --skip-bad-rows would load the rest."
                : count == 1
                        ? "."
                        : count < ENOUGH
                                ? ", and all " + count + " rows of the file are bad."
                                : ", and the file's first " + ENOUGH + " rows are all bad.";
        return new LoadException(first.get(0) + ". Nothing was loaded" + outlook);
    }

    LoadException allSkipped() {
        return new LoadException(first.get(0) + ". Nothing was loaded, since every row is bad.");
    }

    List<BadRow> first() {
        return List.copyOf(first);
    }

    void add(BadRow row) {
        if (count++ < KEPT) {
            first.add(row);
        }
        if (!skip && count >= ENOUGH) {
            throw refusal(false);
        }
        if (skip && file != null) {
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
        List<String> notes = new ArrayList<>();
        first.stream().limit(SHOWN).forEach(row -> notes.add("Skipped " + row + "."));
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
