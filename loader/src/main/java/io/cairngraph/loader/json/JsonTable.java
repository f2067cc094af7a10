package io.cairngraph.loader.json;

import io.cairngraph.concurrent.Workers;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.table.Row;
import io.cairngraph.loader.table.Table;
import io.cairngraph.loader.table.ValueRow;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/** JSON objects, one after another or in an array. Its columns are the names of all their members. */
public final class JsonTable implements Table {
    private static final int MOST_COLUMNS = 4096;

    private interface ObjectVisitor {
        /** Reads the object on whose start the parser stands, and says whether to go on. */
        boolean visit(JsonParser parser) throws IOException;
    }

    private final InputFile file;
    private final Map<String, Integer> cells;
    private final List<String> columns;

    private JsonTable(InputFile file, Map<String, Integer> cells) {
        this.file = file;
        this.cells = cells;
        this.columns = List.copyOf(cells.keySet());
    }

    /** The parts of one table. Each has the columns of all. */
    public static List<Table> open(List<InputFile> files) {
        Map<String, Integer> cells = new LinkedHashMap<>();
        for (InputFile file : files) {
            forEachObject(file, read -> Workers.checkCurrent(), parser -> {
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    if (cells.putIfAbsent(name, cells.size()) == null && cells.size() > MOST_COLUMNS) {
                        throw JsonFormats.malformed(
                                file,
                                parser.currentLocation(),
                                "the objects of a table may have at most " + MOST_COLUMNS + " names among them");
                    }
                    parser.nextToken();
                    parser.skipChildren();
                }
                return true;
            });
        }
        return files.stream().<Table>map(file -> new JsonTable(file, cells)).toList();
    }

    private static void forEachObject(InputFile file, LongConsumer progress, ObjectVisitor visitor) {
        try (JsonParser parser = Json.FACTORY.createParser(file.text(progress))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    if (!visitor.visit(parser)) {
                        return;
                    }
                } else if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    throw JsonFormats.malformed(
                            file,
                            parser.currentTokenLocation(),
                            TextType.quote(parser.getText()) + " stands where a row's object should");
                }
            }
        } catch (JsonProcessingException e) {
            throw JsonFormats.malformed(file, e.getLocation(), "it is not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public long work() {
        return file.size();
    }

    @Override
    public void forEachRow(LongConsumer progress, Predicate<Row> visitor) {
        forEachObject(file, progress, parser -> {
            long line = parser.currentTokenLocation().getLineNr();
            @Nullable Object[] values = new Object[columns.size()];
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                Integer cell = cells.get(name);
                if (cell == null) {
                    throw new LoadException(file + " changed while it was read.");
                }
                parser.nextToken();
                values[cell] = Json.plain(parser);
            }
            return visitor.test(new ValueRow(line, values));
        });
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
