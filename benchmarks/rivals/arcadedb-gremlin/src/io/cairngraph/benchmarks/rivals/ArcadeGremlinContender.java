package io.cairngraph.benchmarks.rivals;

import com.arcadedb.GlobalConfiguration;
import com.arcadedb.database.Database;
import com.arcadedb.database.RID;
import com.arcadedb.gremlin.ArcadeGraph;
import com.arcadedb.schema.Schema;
import com.arcadedb.schema.Type;
import com.arcadedb.schema.VertexType;
import io.cairngraph.benchmarks.social.GremlinContender;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** ArcadeDB 25 through its TinkerPop provider, with commits synced. */
public final class ArcadeGremlinContender extends GremlinContender {
    public ArcadeGremlinContender(Path folder, SocialGraph data) throws IOException {
        super(folder, data);
    }

    @Override
    protected Graph openGraph() {
        GlobalConfiguration.TX_WAL_FLUSH.setValue(1);
        // By default, looking for free space in old pages takes most of the time of an insert.
        GlobalConfiguration.BUCKET_REUSE_SPACE_MODE.setValue("low");
        return ArcadeGraph.open(store().toString());
    }

    @Override
    protected Object parseId(String text) {
        return text;
    }

    @Override
    public void createSchema() {
        Schema schema = database().getSchema();
        VertexType person = schema.createVertexType("person");
        person.createProperty("name", Type.STRING).createIndex(Schema.INDEX_TYPE.LSM_TREE, false);
        person.createProperty("score", Type.DOUBLE).createIndex(Schema.INDEX_TYPE.LSM_TREE, false);
        schema.createEdgeType("knows");
    }

    /** Through the native API, by source and with no log: the provider takes minutes. */
    @Override
    protected void loadEdges() {
        Database database = database();
        database.begin();
        database.setUseWAL(false);
        int added = 0;
        for (int edge : data.edgesBySource()) {
            record(data.from(edge)).asVertex().newEdge("knows", record(data.to(edge)), true, "since", data.since(edge));
            if (++added % (20 * BATCH) == 0) {
                database.commit();
                database.begin();
            }
        }
        database.commit();
    }

    private RID record(int person) {
        return new RID(database(), ids.get(person).toString());
    }

    private Database database() {
        return (Database) ((ArcadeGraph) graph()).getDatabase();
    }
}
