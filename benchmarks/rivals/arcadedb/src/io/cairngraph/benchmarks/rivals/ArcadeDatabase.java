package io.cairngraph.benchmarks.rivals;

import com.arcadedb.GlobalConfiguration;
import com.arcadedb.database.DatabaseFactory;
import com.arcadedb.database.RID;
import com.arcadedb.graph.GraphBatch;
import com.arcadedb.graph.olap.GraphAnalyticalView;
import com.arcadedb.graph.olap.GraphAnalyticalViewRegistry;
import com.arcadedb.query.sql.executor.Result;
import com.arcadedb.query.sql.executor.ResultSet;
import com.arcadedb.schema.DocumentType;
import com.arcadedb.schema.Schema;
import com.arcadedb.schema.Type;
import io.cairngraph.benchmarks.workload.CsvFile;
import io.cairngraph.benchmarks.workload.Database;
import io.cairngraph.benchmarks.workload.Dataset;
import io.cairngraph.benchmarks.workload.Job;
import io.cairngraph.benchmarks.workload.QueryTexts;
import io.cairngraph.benchmarks.workload.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** ArcadeDB 26 in Cypher, with commits synced and a CSR view of the whole graph that every commit keeps current. */
public final class ArcadeDatabase implements Database {
    private static final String VIEW = "whole";
    private static final int BATCH = 50_000;

    private final Job job;
    private com.arcadedb.database.Database database;

    public ArcadeDatabase(Job job) {
        this.job = job;
    }

    @Override
    public void load() {
        Dataset dataset = job.dataset();
        database = new DatabaseFactory(job.store().toString()).create();
        dataset.files().forEach(this::declare);
        try (GraphBatch batch = GraphBatch.builder(database).build()) {
            Map<String, Map<String, RID>> vertices = new HashMap<>();
            dataset.vertexFiles().forEach(file -> vertices.put(file.label(), addVertices(batch, file)));
            for (CsvFile file : dataset.edgeFiles()) {
                Map<String, RID> sources = vertices.get(file.ends().get(0));
                Map<String, RID> targets = vertices.get(file.ends().get(1));
                file.forEachRow(row -> batch.newEdge(
                        sources.get(row[0]),
                        file.label(),
                        targets.get(row[1]),
                        file.keysAndValues(row).toArray()));
            }
        }
        // An index of a supertype serves its subtypes too.
        dataset.indexes()
                .forEach((label, keys) -> keys.forEach(key -> database.getSchema()
                        .getOrCreateTypeIndex(
                                Schema.INDEX_TYPE.LSM_TREE,
                                key.equals("id"),
                                dataset.supertypeOf(label).orElse(label),
                                key)));
        GraphAnalyticalView.builder(database)
                .withName(VIEW)
                .withVertexTypes(labels(dataset.vertexFiles()))
                .withEdgeTypes(labels(dataset.edgeFiles()))
                .withEdgeProperties(dataset.edgeFiles().stream()
                        .flatMap(file -> file.properties().stream())
                        .map(CsvFile.Field::key)
                        .distinct()
                        .toArray(String[]::new))
                .withUpdateMode(GraphAnalyticalView.UpdateMode.SYNCHRONOUS)
                .build();
        database.close();
    }

    @Override
    public void open() {
        GlobalConfiguration.TX_WAL_FLUSH.setValue(1);
        GlobalConfiguration.COMMAND_TIMEOUT.setValue(job.budgetMillis());
        database = new DatabaseFactory(job.store().toString()).open();
        GraphAnalyticalView view = GraphAnalyticalViewRegistry.get(database, VIEW);
        if (!view.awaitReady(30, TimeUnit.MINUTES)) {
            throw new IllegalStateException("The CSR view is " + view.getStatus(), view.getBuildError());
        }
    }

    @Override
    public Optional<Statement> prepare(Row row) throws IOException {
        return job.texts().find(row.query()).map(cypher -> parameters -> {
            if (row.kind() != Row.Kind.UPDATE) {
                return results(database.query("opencypher", cypher, parameters));
            }
            database.transaction(() -> results(database.command("opencypher", cypher, parameters)));
            return List.of();
        });
    }

    private void declare(CsvFile file) {
        Schema schema = database.getSchema();
        DocumentType type =
                file.hasEdges() ? schema.getOrCreateEdgeType(file.label()) : schema.createVertexType(file.label());
        if (!file.hasEdges()) {
            Optional<DocumentType> supertype =
                    job.dataset().supertypeOf(file.label()).map(schema::getOrCreateVertexType);
            supertype.orElse(type).getOrCreateProperty("id", Type.LONG);
            supertype.ifPresent(type::addSuperType);
        }
        for (CsvFile.Field field : file.properties()) {
            type.getOrCreateProperty(
                    field.key(),
                    field.type() == CsvFile.Type.INT
                            ? Type.INTEGER
                            : Type.valueOf(field.type().name()));
        }
    }

    private static Map<String, RID> addVertices(GraphBatch batch, CsvFile file) {
        Map<String, RID> added = new HashMap<>();
        List<String[]> rows = new ArrayList<>();
        Runnable flush = () -> {
            RID[] ids = batch.createVertices(
                    file.label(),
                    rows.stream().map(row -> file.keysAndValues(row).toArray()).toArray(Object[][]::new));
            IntStream.range(0, ids.length).forEach(index -> added.put(rows.get(index)[0], ids[index]));
            rows.clear();
        };
        file.forEachRow(row -> {
            rows.add(row);
            if (rows.size() == BATCH) {
                flush.run();
            }
        });
        flush.run();
        return added;
    }

    private static String[] labels(List<CsvFile> files) {
        return files.stream().map(CsvFile::label).distinct().toArray(String[]::new);
    }

    private static List<Object> results(ResultSet rows) {
        try (rows) {
            List<Object> results = new ArrayList<>();
            while (rows.hasNext()) {
                Result row = rows.next();
                Map<String, Object> columns = new HashMap<>();
                row.getPropertyNames().forEach(name -> columns.put(name, row.getProperty(name)));
                results.add(QueryTexts.result(columns));
            }
            return results;
        }
    }
}
