import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;

import java.time.Instant;
import java.time.LocalTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.driver.Cluster;
import org.apache.tinkerpop.gremlin.driver.remote.DriverRemoteConnection;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Transaction;

/** A Java driver older than 3.8 reads what every-line.test.mjs wrote, and must see all dates as its own kind. */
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
            expect("sample", g.V("sample").next().label());
            expect(LocalTime.of(12, 30), g.V("sample").values("time").next());
            expect(1L, cluster.connect().submit("g.V(x).count()", Map.of("x", "sample")).one().getLong());

            Transaction tx = g.tx();
            Object id = tx.<GraphTraversalSource>begin().addV("order").id().next();
            expect(false, g.V(id).hasNext());
            tx.commit();
            expect(true, g.V(id).hasNext());
        } finally {
            cluster.close();
        }
    }

    private static void expect(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError("Expected " + expected + ", but got " + actual);
        }
    }

    private static Date hour(int hour) {
        return Date.from(Instant.parse("2024-05-01T00:00:00Z").plusSeconds(3600L * hour));
    }
}
