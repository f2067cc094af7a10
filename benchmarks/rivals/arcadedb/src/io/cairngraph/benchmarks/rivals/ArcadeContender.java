package io.cairngraph.benchmarks.rivals;

import com.arcadedb.GlobalConfiguration;
import com.arcadedb.database.Database;
import com.arcadedb.database.DatabaseFactory;
import com.arcadedb.database.RID;
import com.arcadedb.graph.GraphBatch;
import com.arcadedb.graph.olap.GraphAnalyticalView;
import com.arcadedb.graph.olap.GraphAnalyticalViewRegistry;
import com.arcadedb.query.sql.executor.Result;
import com.arcadedb.query.sql.executor.ResultSet;
import com.arcadedb.schema.Schema;
import com.arcadedb.schema.Type;
import com.arcadedb.schema.VertexType;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.social.CypherContender;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ArcadeDB 26 in Cypher, with commits synced and a CSR view that every commit keeps current. */
public final class ArcadeContender extends CypherContender {
    private static final String VIEW = "social";

    private final List<RID> added = new ArrayList<>();
    private Database database;

    public ArcadeContender(Path folder, SocialGraph data) {
        super(folder, data);
    }

    @Override
    public void open() {
        GlobalConfiguration.TX_WAL_FLUSH.setValue(1);
        DatabaseFactory factory = new DatabaseFactory(store().toString());
        database = factory.exists() ? factory.open() : factory.create();
    }

    Database database() {
        return database;
    }

    /** Waits until the view, which is restored in the background, serves queries. */
    GraphAnalyticalView view() {
        GraphAnalyticalView view = GraphAnalyticalViewRegistry.get(database, VIEW);
        if (!view.awaitReady(2, TimeUnit.MINUTES)) {
            throw new IllegalStateException("The CSR view is " + view.getStatus(), view.getBuildError());
        }
        return view;
    }

    @Override
    public void createSchema() {
        VertexType person = createTypes();
        person.getProperty("id").createIndex(Schema.INDEX_TYPE.HASH, true);
        person.getProperty("name").createIndex(Schema.INDEX_TYPE.HASH, false);
        person.getProperty("score").createIndex(Schema.INDEX_TYPE.LSM_TREE, false);
    }

    @Override
    public void load() {
        bulkLoad(0);
        GraphAnalyticalView.builder(database)
                .withName(VIEW)
                .withVertexTypes("person")
                .withEdgeTypes("knows")
                .withProperties("id", "name", "age", "city", "score")
                .withEdgeProperties("since")
                .withUpdateMode(GraphAnalyticalView.UpdateMode.SYNCHRONOUS)
                .build();
    }

    @Override
    public Optional<Operation> operation(Row row) throws Exception {
        if (row == Row.BULK_LOAD) {
            createTypes();
            return Optional.of(this::bulkLoad);
        } else if (row == Row.API_LOAD) {
            return Optional.of(this::commitBatch);
        } else if (row != Row.FIRST_QUERY) {
            view();
        }
        return super.operation(row);
    }

    @Override
    protected Statement prepare(String cypher) {
        if (cypher.contains("CREATE")) {
            return parameters -> {
                database.transaction(() -> rows(database.command("opencypher", cypher, parameters)));
                return List.of();
            };
        }
        return parameters -> rows(database.query("opencypher", cypher, parameters));
    }

    @Override
    public void close() {
        database.close();
    }

    private static List<List<Object>> rows(ResultSet results) {
        try (results) {
            List<List<Object>> rows = new ArrayList<>();
            while (results.hasNext()) {
                Result result = results.next();
                List<Object> columns = new ArrayList<>();
                result.getPropertyNames().forEach(name -> columns.add(result.getProperty(name)));
                rows.add(columns);
            }
            return rows;
        }
    }

    private VertexType createTypes() {
        VertexType person = database.getSchema().createVertexType("person");
        person.createProperty("id", Type.INTEGER);
        person.createProperty("name", Type.STRING);
        person.createProperty("age", Type.INTEGER);
        person.createProperty("city", Type.STRING);
        person.createProperty("score", Type.DOUBLE);
        database.getSchema().createEdgeType("knows").createProperty("since", Type.INTEGER);
        return person;
    }

    private List<?> bulkLoad(int turn) {
        try (GraphBatch batch =
                GraphBatch.builder(database).withExpectedEdgeCount(data.edges()).build()) {
            RID[] people = batch.createVertices(
                    "person",
                    IntStream.range(0, data.people()).mapToObj(this::properties).toArray(Object[][]::new));
            for (int edge = 0; edge < data.edges(); edge++) {
                batch.newEdge(people[data.from(edge)], "knows", people[data.to(edge)], "since", data.since(edge));
            }
        }
        return List.of();
    }

    private List<?> commitBatch(int turn) {
        database.transaction(() -> {
            for (int count = 0; count < BATCH_PEOPLE; count++) {
                added.add(database.newVertex("person")
                        .set(properties(added.size()))
                        .save()
                        .getIdentity());
            }
            SocialGraph soFar = new SocialGraph(added.size());
            for (int edge = turn * BATCH + BATCH_PEOPLE; edge < (turn + 1) * BATCH; edge++) {
                database.lookupByRID(added.get(soFar.from(edge)), false)
                        .asVertex()
                        .newEdge("knows", added.get(soFar.to(edge)), "since", soFar.since(edge));
            }
        });
        return List.of();
    }

    private Object[] properties(int person) {
        return Stream.concat(Stream.of("id", person), Stream.of(data.properties(person)))
                .toArray();
    }
}
