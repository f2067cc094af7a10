package io.cairngraph.benchmarks.snb;

import static io.cairngraph.benchmarks.snb.Steps.person;
import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.without;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.bothE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.constant;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.has;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.hasLabel;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.loops;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.repeat;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.select;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.unfold;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** The complex reads that look for shortest paths between two people. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class PathReads extends GremlinQueries {
    PathReads() {
        add("IC13 distance", "a", PathReads::distanceBySimplePaths);
        add("IC13 distance", "b", PathReads::distanceByDedup);
        add("IC14 trusted paths", "a", PathReads::pathsByLevels);
        add("IC14 trusted paths", "b", PathReads::pathsOfKnownLength);
    }

    private static Traversal<?, ?> distanceBySimplePaths(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .coalesce(
                        repeat(both("knows").simplePath())
                                .until(has("id", p.get("other")))
                                .limit(1)
                                .path()
                                .count(Scope.local)
                                .math("_ - 1"),
                        constant(-1.0));
    }

    private static Traversal<?, ?> distanceByDedup(GraphTraversalSource g, Map<String, Object> p) {
        return person(g, p)
                .repeat(both("knows").dedup())
                .emit(has("id", p.get("other")))
                .limit(1)
                .path()
                .unfold()
                .count()
                .math("_ - 1");
    }

    /** Level by level, never going back to a person of an earlier level. */
    private static Traversal<?, ?> pathsByLevels(GraphTraversalSource g, Map<String, Object> p) {
        return weighed(person(g, p)
                .aggregate("seen")
                .repeat(bothE("knows").otherV().where(without("seen")).aggregate("seen"))
                .until(has("id", p.get("other")))
                .path());
    }

    /** First the distance, then every walk of that length. */
    private static Traversal<?, ?> pathsOfKnownLength(GraphTraversalSource g, Map<String, Object> p) {
        return weighed(person(g, p)
                .repeat(both("knows").dedup())
                .until(has("id", p.get("other")))
                .limit(1)
                .path()
                .count(Scope.local)
                .as("length")
                .V()
                .has("Person", "id", p.get("person"))
                .as("start")
                .repeat(bothE("knows").otherV())
                .until(loops().math("_ + 1").where(eq("length")))
                .has("id", p.get("other"))
                .path()
                .from("start"));
    }

    /** Between each two neighbours on a path, a reply to a post counts 1 and a reply to a comment a half. */
    private static Traversal<?, ?> weighed(GraphTraversal<?, ?> paths) {
        return paths.project("people", "weight")
                .by(unfold().hasLabel("Person").values("id").fold())
                .by(unfold().hasLabel("knows")
                        .as("friendship")
                        .bothV()
                        .as("author")
                        .select("friendship")
                        .bothV()
                        .where(neq("author"))
                        .as("answered")
                        .select("author")
                        .in("hasCreator")
                        .out("replyOf")
                        .where(out("hasCreator").as("answered"))
                        .<Object>choose(hasLabel("Post"), constant(1.0), constant(0.5))
                        .fold(0.0, Operator.sum))
                .order()
                .by(select("weight"), desc);
    }
}
