package io.cairngraph.loader;

import io.cairngraph.loader.csv.CsvSources;
import io.cairngraph.loader.files.Folders;
import io.cairngraph.loader.graphml.GraphMlSource;
import io.cairngraph.loader.graphson.GraphSonSource;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.json.JsonTable;
import io.cairngraph.loader.json.NodeLinkSource;
import io.cairngraph.loader.nebula.NebulaSource;
import io.cairngraph.loader.parquet.ParquetTable;
import io.cairngraph.loader.table.PlainTables;
import io.cairngraph.loader.table.Table;
import io.cairngraph.loader.table.TableSource;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the files and folders that a user names into sources. */
final class Inputs implements Closeable {
    private final List<String> notes = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private @Nullable NebulaSource nebula;

    Inputs(List<Path> paths, LoadOptions options) throws IOException {
        List<Path> nebulaRoots = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        for (Path path : paths) {
            (Files.isDirectory(path) && NebulaSource.isIn(path) ? nebulaRoots : others).add(path);
        }
        PlainTables plain = new PlainTables(options);
        List<InputFile> delimited = new ArrayList<>();
        Folders.inputs(others, options, notes::add).forEach((file, format) -> {
            switch (format) {
                case GRAPHML -> sources.add(new GraphMlSource(file, options));
                case GRAPHSON -> sources.add(new GraphSonSource(file, options));
                case NODE_LINK, APOC_JSON -> sources.add(new NodeLinkSource(file, options));
                case JSON_LINES -> addTable(file, JsonTable.open(List.of(file)).get(0), plain, options);
                case PARQUET -> addTable(file, new ParquetTable(file, options.zone()), plain, options);
                case CSV, ADJACENCY_LIST, TRIPLES -> delimited.add(file);
            }
        });
        sources.addAll(0, CsvSources.of(delimited, options, plain, notes::add));
        plain.checkNamedColumns();
        if (!nebulaRoots.isEmpty()) {
            nebula = new NebulaSource(nebulaRoots, options, Instant.now(), notes::add);
            sources.add(nebula);
        }
        if (sources.isEmpty()) {
            throw new LoadException("There is nothing to load in " + paths + ". " + String.join(" ", notes));
        }
    }

    private void addTable(InputFile file, Table table, PlainTables plain, LoadOptions options) {
        try {
            if (table.columns().isEmpty()) {
                notes.add(file + " has no rows.");
            } else if (table instanceof ParquetTable parquet && parquet.describesItself()) {
                sources.add(TableSource.of(table, parquet.layout(), options));
            } else {
                sources.add(plain.source(file, table));
            }
        } catch (IllegalArgumentException e) {
            throw new LoadException(file + ": " + e.getMessage() + ".", e);
        }
    }

    List<Source> sources() {
        return sources;
    }

    List<String> notes() {
        return notes;
    }

    @Override
    public void close() {
        if (nebula != null) {
            nebula.close();
        }
    }
}
