import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;

import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** The Java driver 3.7 adds to the dates that both-lines.test.mjs wrote, and must see them all as its own kind. */
public class OldLine {
    public static void main(String[] arguments) throws Exception {
        Cluster cluster = Cluster.build("localhost").port(Integer.parseInt(arguments[0])).create();
        try {
            GraphTraversalSource g = traversal().withRemote(DriverRemoteConnection.using(cluster, "g"));
            g.addV("event").property("at", hour(6)).iterate();
            List<Object> window = g.V().has("at", P.gt(hour(3))).values("at").dedup().order().toList();
            if (!window.equals(List.of(hour(4), hour(5), hour(6)))) {
                throw new AssertionError("The time window is " + window);
            }
        } finally {
            cluster.close();
        }
    }

    private static Date hour(int hour) {
        return Date.from(Instant.parse("2024-05-01T00:00:00Z").plusSeconds(3600L * hour));
    }
}
