package io.cairngraph.process;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gte;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.as;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.not;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.where;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Index;
import io.cairngraph.TestAccess;
import io.cairngraph.WithGraph;
import io.cairngraph.engine.tx.Access;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** Joins on a skewed multigraph, in many orders, beside TinkerPop's steps. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
class PatternTest extends WithGraph {
    private static final long SEED = 5;
    private static final int ORDERS = 12;

    private interface Query extends Function<GraphTraversalSource, Traversal<?, ?>> {}

    private static final List<Query> IN_ANY_ORDER = List.of(
            s -> s.V().as("a")
                    .out("pays")
                    .out("pays")
                    .out("pays")
                    .where(eq("a"))
                    .count(),
            s -> s.V().match(pays("a", "b"), pays("b", "c"), pays("c", "a"))
                    .select("a", "c")
                    .by("n"),
            s -> s.V().match(pays("a", "b"), pays("a", "c"), pays("a", "d"), where("b", neq("c")))
                    .count(),
            s -> s.V().as("a")
                    .both("pays")
                    .both("pays")
                    .where(neq("a"))
                    .out("uses")
                    .count(),
            s -> s.V().as("a")
                    .both("pays")
                    .both("pays")
                    .where(neq("a"))
                    .where(not(__.both("pays").as("a")))
                    .out("uses")
                    .count(),
            s -> s.V().as("a").out("pays").out("pays").where(eq("a")).by("city").count(),
            s -> s.V().as("a")
                    .outE("pays")
                    .has("time", gt(20))
                    .as("e")
                    .inV()
                    .outE("pays")
                    .has("time", lt(80))
                    .where(gt("e"))
                    .by("time")
                    .count(),
            s -> s.V().match(pays("a", "b"), pays("a", "c"), pays("b", "d"), pays("c", "d"), __.where("b", neq("c")))
                    .count(),
            s -> s.V().match(pays("a", "b"), pays("b", "c"), not(pays("c", "a")), as("c").has("n", lt(9)))
                    .select("a")
                    .dedup()
                    .values("n"),
            s -> s.V().out("pays").both("pays").has("n", 7).count(),
            s -> s.V().as("a")
                    .out("pays")
                    .not(out("uses").in("uses").where(eq("a")))
                    .count(),
            s -> s.V().as("a")
                    .out("pays")
                    .where(__.out("pays").in("pays").where(gt("a")).by("n").out("uses"))
                    .select("a")
                    .values("n"),
            s -> s.V().out("pays").optional(out("pays").out("uses")).count(),
            s -> s.V().where(in("pays").has("n", lt(9)).dedup().count().is(gte(2)))
                    .values("n"),
            s -> s.V().where(in("pays").has("n", lt(9)).count().is(lt(2))).values("n"),
            s -> s.V().has("city", "c1")
                    .out("pays")
                    .optional(out("pays").has("n", gt(20)))
                    .count(),
            s -> s.V().out("pays").out("pays").has("city", "c2").out("uses").count(),
            s -> s.V().where(out("pays").out("pays").has("n", 40)).values("n"),
            s -> s.V().as("a")
                    .out("uses")
                    .in("uses")
                    .where(neq("a"))
                    .where(out("pays").as("a"))
                    .select("a")
                    .groupCount()
                    .by("city"),
            s -> s.V().as("a").out("pays").out("pays").where(eq("a")).by("city").count(),
            s -> s.V().has("n", lt(20))
                    .as("a")
                    .V()
                    .hasLabel("account")
                    .where(eq("a"))
                    .by("mixed")
                    .values("n")
                    .sum(),
            s -> s.V().has("n", 3).as("a").V().where(eq("a")).by("n").count(),
            s -> s.V().as("a")
                    .outE("pays")
                    .as("e")
                    .inV()
                    .outE("pays")
                    .where(gt("e"))
                    .by("time")
                    .inV()
                    .where(eq("a"))
                    .select("e"),
            s -> s.V().as("a")
                    .outE("pays")
                    .has("time", gt(50))
                    .inV()
                    .optional(out("uses"))
                    .select("a")
                    .optional(in("pays"))
                    .count(),
            s -> s.V().hasLabel("account")
                    .limit(9)
                    .as("a")
                    .both("pays")
                    .as("b")
                    .both("pays")
                    .both("pays")
                    .where(eq("a"))
                    .select("b")
                    .by("n"));

    private static final List<Query> IN_ORDER = List.of(
            s -> s.V().as("a")
                    .out("pays")
                    .out("pays")
                    .has("n", lt(3))
                    .select("a")
                    .values("n")
                    .fold(),
            s -> s.V().as("a")
                    .out("pays")
                    .as("b")
                    .out("pays")
                    .as("c")
                    .out("pays")
                    .where(eq("a"))
                    .select("a", "b", "c")
                    .by("n")
                    .fold(),
            s -> s.V().as("a")
                    .out("pays")
                    .out("pays")
                    .has("n", 11)
                    .select("a")
                    .dedup()
                    .order()
                    .by("city", desc)
                    .limit(9)
                    .values("n"),
            s -> s.V().as("a")
                    .V()
                    .has("n", lt(30))
                    .where(eq("a"))
                    .by("city")
                    .values("n")
                    .tail(25)
                    .fold());

    private static GraphTraversal<?, ?> pays(String from, String to) {
        return as(from).out("pays").as(to);
    }

    @Test
    void everyOrderGivesTheSameRows() {
        load(60);
        agreeInEveryOrder(g);
        agreeInEveryOrder(g.withStrategies(
                SubgraphStrategy.build().vertices(__.not(__.has("n", 2))).create()));

        g.V().has("n", 0)
                .as("hub")
                .V()
                .has("n", lt(9))
                .addE("pays")
                .from("hub")
                .property("time", 60)
                .iterate();
        g.V().has("n", 1).drop().iterate();
        agreeInEveryOrder(g);

        g.tx().rollback();
        graph.tx().restrict(new TestAccess(Set.of("device"), Set.of("city")));
        try {
            agreeInEveryOrder(g);
        } finally {
            g.tx().rollback();
            graph.tx().restrict(Access.UNRESTRICTED);
        }
    }

    /** Several extents that the cache holds whole, with lists that have changed since, and more parallel edges than a byte counts. */
    @Test
    void cachedExtentsGiveTheSameRowsAfterCommits() {
        load(300);
        List<Vertex> accounts = g.V().hasLabel("account").toList();
        for (int i = 0; i < 130; i++) {
            accounts.get(298).addEdge("gives", accounts.get(299));
        }
        accounts.get(299).addEdge("gives", accounts.get(298));
        g.tx().commit();
        List<Query> queries = List.of(
                s -> s.V().as("a").out("gives").out("gives").where(eq("a")).count(),
                s -> s.V().out("pays").out("pays").out("pays").count(),
                s -> s.V().as("a")
                        .out("pays")
                        .out("pays")
                        .where(eq("a"))
                        .by("city")
                        .count(),
                s -> s.V().outE("pays")
                        .has("time", gt(30))
                        .as("e")
                        .inV()
                        .has("n", gt(4))
                        .outE("pays")
                        .where(gte("e"))
                        .by("time")
                        .count());
        for (int round = 0; round < 2; round++) {
            agreeInEveryOrder(g, queries, PatternTest::counted);
            accounts.get(130 * round + 1).addEdge("pays", accounts.get(7), "time", 50.5);
            g.V(accounts.get(200 + round)).outE("pays").limit(1).drop().iterate();
            accounts.get(5 + round).property("city").remove();
            g.tx().commit();
        }
        agreeInEveryOrder(g, queries, PatternTest::counted);
    }

    private static void agreeInEveryOrder(GraphTraversalSource source) {
        agreeInEveryOrder(source, IN_ANY_ORDER, PatternTest::counted);
        agreeInEveryOrder(source, IN_ORDER, Traversal::toList);
    }

    private static void agreeInEveryOrder(
            GraphTraversalSource source, List<Query> queries, Function<Traversal<?, ?>, Object> answer) {
        for (Query query : queries) {
            Object expected = answer.apply(query.apply(source.withoutStrategies(CompileStrategy.class)));
            for (int order = -1; order < ORDERS; order++) {
                GraphTraversalSource tuned =
                        source.with("cairn.joinOrder", order).with("cairn.grain", (order + 1) % 3);
                assertThat(answer.apply(query.apply(tuned)))
                        .as("seed %d, order %d: %s", SEED, order, query.apply(source))
                        .isEqualTo(expected);
            }
        }
    }

    private static Map<Object, Long> counted(Traversal<?, ?> traversal) {
        return traversal.toStream().collect(Collectors.groupingBy(result -> result, Collectors.counting()));
    }

    @Test
    void aFilterAtTheFarEndIsWhereTheJoinStartsHoweverItIsSpelled() {
        load(3000);
        String chain = join(g.V().hasLabel("account")
                .as("a")
                .out("pays")
                .as("b")
                .out("pays")
                .has("n", 2999)
                .as("c")
                .count());
        String match = join(g.V().hasLabel("account")
                .match(pays("a", "b"), pays("b", "c"), as("c").has("n", 2999))
                .count());

        assertThat(anonymous(chain))
                .isEqualTo(anonymous(match))
                .startsWith("join: v from 1 found beforehand, count (v<-pays-v");
        assertThat(join(g.V().hasLabel("account")
                        .where(out("pays").out("pays").has("n", 2999))
                        .count()))
                .contains("found beforehand");
    }

    private static String join(GraphTraversal<?, ?> traversal) {
        return (String) traversal.profile().next().getMetrics(0).getAnnotation("access");
    }

    private static String anonymous(String join) {
        return join.replaceAll("\\b(v\\d|[abc])\\b", "v");
    }

    @Test
    void matchesAreCountedWithoutBeingListedAndOverflowWithAnError() {
        Vertex hub = graph.addVertex();
        for (int i = 0; i < 1000; i++) {
            hub.addEdge("pays", graph.addVertex());
        }
        List<Traversal<?, ?>> star = new ArrayList<>();
        for (String leaf : List.of("b", "c", "d", "e", "f", "g")) {
            star.add(pays("a", leaf));
        }
        Function<Integer, Long> count = extra -> {
            List<Traversal<?, ?>> clauses =
                    star.stream().map(each -> each.asAdmin().clone()).collect(Collectors.toList());
            for (int i = 0; i < extra; i++) {
                clauses.add(pays("a", "x" + i));
            }
            return g.V().match(clauses.toArray(new Traversal<?, ?>[0])).count().next();
        };

        assertThat(count.apply(0)).isEqualTo(1_000_000_000_000_000_000L);
        assertThatThrownBy(() -> count.apply(1))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("overflow");
    }

    /** The example of docs/patterns.md. */
    @Test
    void findsARingOfPaymentsAmongAccountsThatShareADevice() {
        Map<String, Vertex> accounts = List.of("a1", "a2", "a3", "a4").stream()
                .collect(Collectors.toMap(name -> name, name -> graph.addVertex(T.label, "account", "name", name)));
        Vertex phone = graph.addVertex(T.label, "device", "name", "phone");
        List.of("a1", "a3").forEach(name -> accounts.get(name).addEdge("uses", phone));
        accounts.get("a1").addEdge("pays", accounts.get("a2"), "time", 1, "amount", 950);
        accounts.get("a2").addEdge("pays", accounts.get("a3"), "time", 2, "amount", 940);
        accounts.get("a3").addEdge("pays", accounts.get("a1"), "time", 3, "amount", 930);
        accounts.get("a2").addEdge("pays", accounts.get("a4"), "time", 4, "amount", 10);
        accounts.get("a4").addEdge("pays", accounts.get("a1"), "time", 5, "amount", 10);

        List<Map<String, Object>> rings = g.V().hasLabel("account")
                .match(
                        as("a").outE("pays").has("amount", gt(900)).as("first"),
                        as("first").inV().as("b"),
                        as("b").outE("pays").as("second"),
                        as("second").inV().as("c"),
                        as("c").out("pays").as("a"),
                        as("a").out("uses").in("uses").as("c"),
                        where("second", gt("first")).by("time"))
                .select("a", "b", "c")
                .by("name")
                .toList();

        assertThat(rings).containsExactly(Map.of("a", "a1", "b", "a2", "c", "a3"));
    }

    private void load(int size) {
        SplittableRandom random = new SplittableRandom(SEED);
        List<Vertex> accounts = new ArrayList<>();
        List<Vertex> devices = new ArrayList<>();
        for (int n = 0; n < size; n++) {
            Object mixed = List.of(n % 5, (long) (n % 5), (double) (n % 5), "t" + n % 5)
                    .get(n % 4);
            accounts.add(graph.addVertex(T.label, "account", "n", n, "city", "c" + n % 7, "mixed", mixed));
            if (n % 3 == 0) {
                devices.add(graph.addVertex(T.label, "device"));
            }
        }
        for (int i = 0; i < 4 * size; i++) {
            Vertex popular = accounts.get((int) (size * Math.pow(random.nextDouble(), 3)));
            accounts.get(random.nextInt(size)).addEdge("pays", popular, "time", random.nextInt(100));
            if (i % 3 == 0) {
                accounts.get(random.nextInt(size)).addEdge("uses", devices.get(random.nextInt(devices.size())));
            }
        }
        g.tx().commit();
        graph.schema().createIndex(Index.onVertices("account", "n"));
    }
}
