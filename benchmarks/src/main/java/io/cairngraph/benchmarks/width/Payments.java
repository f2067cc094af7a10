package io.cairngraph.benchmarks.width;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;
import static org.apache.tinkerpop.gremlin.process.traversal.P.between;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.gte;
import static org.apache.tinkerpop.gremlin.process.traversal.P.lt;
import static org.apache.tinkerpop.gremlin.process.traversal.P.neq;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.inE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.values;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;

/** Accounts, their devices and their transfers, with planted rings in time order and a few busy merchants. An id is the label, a colon and a number. */
public record Payments(int accounts) implements Dataset {
    private static final int RINGS = 100;
    private static final int RING_LENGTH = 4;
    private static final int FIRST_IN_A_RING = 1000;
    private static final long YEAR = 365L * 24 * 3600 * 1000;
    private static final String MERCHANT = account(0);
    private static final String SUSPECT = account(FIRST_IN_A_RING);

    @Override
    public String name() {
        return "pay";
    }

    @Override
    public Map<String, List<String>> indexes() {
        return Map.of("account", List.of("flagged", "opened"));
    }

    @Override
    public void load(GraphWriter writer) {
        SplittableRandom random = new SplittableRandom(1);
        int devices = accounts * 3 / 4;
        for (int device = 0; device < devices; device++) {
            writer.vertex("device", "device:" + device, "kind", device % 3 == 0 ? "laptop" : "phone");
        }
        for (int number = 0; number < accounts; number++) {
            writer.vertex(
                    "account",
                    account(number),
                    "country",
                    "country" + random.nextInt(30),
                    "opened",
                    random.nextLong(YEAR),
                    "flagged",
                    number % 100 == 0);
            for (int used = random.nextInt(3); used >= 0; used--) {
                writer.edge(account(number), "uses", "device:" + random.nextInt(devices));
            }
        }
        for (int transfer = 0; transfer < 10 * accounts; transfer++) {
            int payee = (int) (accounts * Math.pow(random.nextDouble(), 3));
            double amount = random.nextInt(100_000) / 100.0;
            writer.edge(
                    account(random.nextInt(accounts)),
                    "pays",
                    account(payee),
                    "amount",
                    amount,
                    "time",
                    random.nextLong(YEAR));
        }
        writer.edge(SUSPECT, "pays", MERCHANT, "amount", 1.0, "time", 0L);
        for (int ring = 0; ring < RINGS; ring++) {
            int first = FIRST_IN_A_RING + ring * RING_LENGTH;
            long start = random.nextLong(YEAR);
            for (int step = 0; step < RING_LENGTH; step++) {
                String payer = account(first + step);
                writer.edge(
                        payer,
                        "pays",
                        account(first + (step + 1) % RING_LENGTH),
                        "amount",
                        9000.0 - step,
                        "time",
                        start + step);
                writer.edge(payer, "uses", "device:" + ring);
            }
        }
    }

    @Override
    public List<Query> queries() {
        return List.of(
                Query.of(
                        "rings, simplePath",
                        g -> g.V(SUSPECT)
                                .as("start")
                                .repeat(out("pays").simplePath())
                                .times(3)
                                .where(out("pays").as("start"))
                                .path()
                                .by(T.id)),
                Query.of(
                        "edges in time order",
                        g -> g.V(SUSPECT)
                                .outE("pays")
                                .as("e")
                                .inV()
                                .outE("pays")
                                .where(gt("e"))
                                .by("time")
                                .as("f")
                                .inV()
                                .outE("pays")
                                .where(gt("f"))
                                .by("time")
                                .inV()
                                .dedup()
                                .count()),
                Query.of(
                        "large transfers, repeat",
                        g -> g.V().has("account", "flagged", true)
                                .repeat(outE("pays").has("amount", gt(800.0)).inV())
                                .emit()
                                .times(3)
                                .dedup()
                                .count()),
                Query.of(
                        "shared devices",
                        g -> g.V().has("account", "flagged", true)
                                .as("flagged")
                                .out("uses")
                                .in("uses")
                                .where(neq("flagged"))
                                .groupCount()
                                .by("country")),
                Query.of(
                        "where with a count",
                        g -> g.V().hasLabel("device")
                                .where(inE("uses").count().is(gte(9)))
                                .id()),
                Query.of(
                        "device cluster, repeat dedup",
                        g -> g.V(SUSPECT)
                                .repeat(both("uses").dedup())
                                .emit()
                                .times(6)
                                .hasLabel("account")
                                .count()),
                Query.of(
                        "group, sum",
                        g -> g.V(MERCHANT)
                                .inE("pays")
                                .group()
                                .by(__.outV().values("country"))
                                .by(values("amount").sum())),
                Query.of(
                        "min, max, mean",
                        g -> g.V(MERCHANT)
                                .project("least", "most", "mean")
                                .by(inE("pays").values("amount").min())
                                .by(inE("pays").values("amount").max())
                                .by(inE("pays").values("amount").mean())),
                Query.ordered(
                        "latest edges, elementMap",
                        g -> g.V(MERCHANT)
                                .inE("pays")
                                .order()
                                .by("time", desc)
                                .limit(20)
                                .elementMap()),
                Query.of(
                        "bothE, otherV",
                        g -> g.V(SUSPECT)
                                .bothE("pays")
                                .has("time", lt(YEAR / 2))
                                .otherV()
                                .bothE("pays")
                                .has("amount", gt(900.0))
                                .otherV()
                                .dedup()
                                .count()),
                Query.of(
                        "index range, then a hop",
                        g -> g.V().has("account", "opened", between(0L, YEAR / 100))
                                .outE("pays")
                                .values("amount")
                                .mean()),
                Query.of(
                        "edge from a supernode",
                        g -> g.V(MERCHANT).in("pays").hasId(SUSPECT).count()));
    }

    private static String account(int number) {
        return "account:" + number;
    }
}
