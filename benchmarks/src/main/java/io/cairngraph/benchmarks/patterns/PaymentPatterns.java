package io.cairngraph.benchmarks.patterns;

import static io.cairngraph.benchmarks.patterns.SocialPatterns.topTen;
import static org.apache.tinkerpop.gremlin.process.traversal.P.eq;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gte;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.as;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.in;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inV;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.not;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.where;

import io.cairngraph.benchmarks.workload.GremlinQueries;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Eleven patterns that a search for fraud asks of accounts, their payments and their devices. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
final class PaymentPatterns extends GremlinQueries {
    private static final String PAYS = "pays";
    private static final String USES = "uses";

    PaymentPatterns() {
        rings();
        devices();
        flows();
    }

    private void rings() {
        add(
                "rings of three in time order",
                (g, p) -> accounts(g)
                        .as("a")
                        .outE(PAYS)
                        .as("first")
                        .inV()
                        .outE(PAYS)
                        .where(gt("first"))
                        .by("time")
                        .as("second")
                        .inV()
                        .outE(PAYS)
                        .where(gt("second"))
                        .by("time")
                        .inV()
                        .where(eq("a"))
                        .count());
        add(
                "rings of four large payments",
                "chain",
                (g, p) -> accounts(g)
                        .as("a")
                        .repeat(large().inV())
                        .times(4)
                        .where(eq("a"))
                        .count());
        add(
                "rings of four large payments",
                "match",
                (g, p) -> accounts(g)
                        .match(paysMuch("a", "b"), paysMuch("b", "c"), paysMuch("c", "d"), paysMuch("d", "a"))
                        .count());
        add(
                "a ring on one device, in ten edges",
                (g, p) -> accounts(g)
                        .match(
                                pays("a", "b"),
                                pays("b", "c"),
                                pays("c", "d"),
                                pays("d", "a"),
                                uses("a", "shared"),
                                uses("b", "shared"),
                                uses("c", "shared"),
                                uses("d", "shared"),
                                pays("d", "payee"),
                                uses("payee", "other"),
                                as("a").has("flagged", true))
                        .count());
    }

    private void devices() {
        add(
                "countries that share a flagged device",
                (g, p) -> topTen(accounts(g)
                        .as("a")
                        .out(USES)
                        .in(USES)
                        .has("flagged", true)
                        .where(neq("a"))
                        .select("a")
                        .groupCount()
                        .by("country")));
        add(
                "payments on a shared device",
                "chain",
                (g, p) -> accounts(g)
                        .as("a")
                        .out(PAYS)
                        .where(neq("a"))
                        .out(USES)
                        .in(USES)
                        .where(eq("a"))
                        .count());
        add(
                "payments on a shared device",
                "match",
                (g, p) -> accounts(g)
                        .match(pays("a", "b"), uses("a", "device"), uses("b", "device"), where("a", neq("b")))
                        .count());
        add(
                "large payments to strangers",
                (g, p) -> accounts(g)
                        .as("a")
                        .outE(PAYS)
                        .has("amount", gt(900.0))
                        .inV()
                        .where(not(out(PAYS).as("a")))
                        .where(not(out(USES).in(USES).as("a")))
                        .count());
        add(
                "flagged and new accounts of one country",
                (g, p) -> flagged(g)
                        .as("a")
                        .V()
                        .hasLabel("account")
                        .has("opened", gt(31_000_000_000L))
                        .where(eq("a"))
                        .by("country")
                        .count());
    }

    private void flows() {
        add(
                "money passed on",
                (g, p) -> accounts(g)
                        .outE(PAYS)
                        .has("amount", gt(900.0))
                        .as("received")
                        .inV()
                        .outE(PAYS)
                        .has("amount", gt(900.0))
                        .where(gt("received"))
                        .by("time")
                        .where(lt("received"))
                        .by("amount")
                        .count());
        add(
                "payees of two flagged accounts",
                (g, p) -> accounts(g)
                        .where(in(PAYS).has("flagged", true).dedup().count().is(gte(2)))
                        .count());
        add(
                "sums two hops from flagged accounts",
                (g, p) -> topTen(flagged(g)
                        .out(PAYS)
                        .outE(PAYS)
                        .group()
                        .by(inV().values("country"))
                        .by(__.values("amount").sum())));
        add(
                "accounts three hops before a flagged one",
                (g, p) -> accounts(g)
                        .as("a")
                        .out(PAYS)
                        .out(PAYS)
                        .out(PAYS)
                        .has("flagged", true)
                        .has("opened", lt(6_000_000_000L))
                        .select("a")
                        .dedup()
                        .count());
    }

    private static GraphTraversal<Vertex, Vertex> accounts(GraphTraversalSource g) {
        return g.V().hasLabel("account");
    }

    private static GraphTraversal<Vertex, Vertex> flagged(GraphTraversalSource g) {
        return g.V().has("account", "flagged", true);
    }

    private static GraphTraversal<Vertex, Edge> large() {
        return outE(PAYS).has("amount", gt(900.0));
    }

    private static Traversal<?, ?> paysMuch(String from, String to) {
        return as(from).outE(PAYS).has("amount", gt(900.0)).inV().as(to);
    }

    private static Traversal<?, ?> pays(String from, String to) {
        return as(from).out(PAYS).as(to);
    }

    private static Traversal<?, ?> uses(String account, String device) {
        return as(account).out(USES).as(device);
    }
}
