package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;

/** Concurrent workloads whose histories show any break of snapshot isolation. {@code -Dcairn.long} runs them at length. */
class HistoriesTest extends WithGraph {
    private static final int THREADS = 8;
    private static final int ROUNDS = Boolean.getBoolean("cairn.long") ? 12_500 : 150;
    private static final int ACCOUNTS = 10;
    private static final int OPENING_BALANCE = 100;

    /** What a committed transaction read from some lists, and which of them it then appended its own number to. */
    private record Step(long value, Map<Integer, List<Long>> reads, Set<Integer> appended) {}

    private final AtomicLong attempts = new AtomicLong();

    @Test
    void everyReaderOfABankSeesTheSameTotalAndBalancesThatMatchTheTransfers() {
        graph.schema().createIndex(Index.onVertices("account", "balance"));
        for (int i = 0; i < ACCOUNTS; i++) {
            graph.addVertex(T.id, i, T.label, "account", "balance", OPENING_BALANCE);
        }
        graph.tx().commit();
        Threads.race(THREADS, thread -> {
            Random random = new Random(thread);
            for (int round = 0; round < ROUNDS; round++) {
                int from = random.nextInt(ACCOUNTS);
                int to = random.nextInt(ACCOUNTS);
                int amount = random.nextInt(30);
                Threads.retrying(
                        instance(thread),
                        source -> thread < 2 ? audit(source, from) : transfer(source, from, to, amount));
            }
        });
        IntStream.range(0, ACCOUNTS).forEach(account -> audit(g, account));
        assertThat(g.E().count().next()).isPositive();
    }

    private static boolean transfer(GraphTraversalSource source, int from, int to, int amount) {
        Vertex payer = source.V(from).next();
        Vertex payee = source.V(to).next();
        if (payer.<Integer>value("balance") < amount) {
            return false;
        }
        payer.property("balance", payer.<Integer>value("balance") - amount);
        payee.property("balance", payee.<Integer>value("balance") + amount);
        payer.addEdge("paid", payee, "amount", amount);
        return true;
    }

    private static boolean audit(GraphTraversalSource source, int account) {
        assertThat(sum(source.V().values("balance"))).isEqualTo(ACCOUNTS * OPENING_BALANCE);
        assertThat(sum(source.V().has("account", "balance", P.gte(0)).values("balance")))
                .isEqualTo(ACCOUNTS * OPENING_BALANCE);
        assertThat(OPENING_BALANCE
                        + sum(source.V(account).inE().values("amount"))
                        - sum(source.V(account).outE().values("amount")))
                .isEqualTo(sum(source.V(account).values("balance")));
        assertThat(source.V().out().count().next()).isEqualTo(source.E().count().next());
        return true;
    }

    private static int sum(Iterator<Integer> values) {
        return IteratorUtils.reduce(values, 0, Integer::sum);
    }

    @Test
    void listAppendsFormAHistoryWithoutForbiddenCycles() {
        int lists = 4 + ROUNDS / 5;
        for (int i = 0; i < lists; i++) {
            graph.addVertex(T.id, i);
        }
        graph.tx().commit();
        Queue<Step> committed = new ConcurrentLinkedQueue<>();
        Threads.race(THREADS, thread -> {
            Random random = new Random(thread);
            for (int round = 0; round < ROUNDS; round++) {
                int first = round / 5;
                committed.add(Threads.retrying(instance(thread), source -> step(source, random, first)));
            }
        });
        Map<Integer, List<Long>> finals = new HashMap<>();
        IntStream.range(0, lists).forEach(list -> finals.put(list, read(g, list)));
        assertThat(anomalies(committed, finals)).isEmpty();
    }

    @Test
    void theCheckerFindsALostUpdateAFracturedReadAndALongFork() {
        Step left = new Step(1, Map.of(0, List.of()), Set.of(0));
        Step right = new Step(2, Map.of(1, List.of()), Set.of(1));
        Map<Integer, List<Long>> apart = Map.of(0, List.of(1L), 1, List.of(2L));
        Step seesLeft = new Step(3, Map.of(0, List.of(1L), 1, List.of()), Set.of());
        Step seesRight = new Step(4, Map.of(0, List.of(), 1, List.of(2L)), Set.of());
        Step both = new Step(1, Map.of(0, List.of(), 1, List.of()), Set.of(0, 1));

        assertThat(anomalies(List.of(left, right, seesLeft), apart)).isEmpty();
        assertThat(anomalies(List.of(left, right, seesLeft, seesRight), apart)).isNotEmpty();
        assertThat(anomalies(List.of(both, seesLeft), Map.of(0, List.of(1L), 1, List.of(1L))))
                .isNotEmpty();
        assertThat(anomalies(List.of(left, new Step(2, Map.of(0, List.of()), Set.of(0))), Map.of(0, List.of(1L, 2L))))
                .isNotEmpty();
    }

    /** Each attempt has a new number, so a value of one that was rolled back belongs to no step. */
    private Step step(GraphTraversalSource source, Random random, int first) {
        Step step = new Step(attempts.incrementAndGet(), new HashMap<>(), new HashSet<>());
        random.ints(3, first, first + 4).distinct().forEach(list -> {
            step.reads().put(list, read(source, list));
            if (random.nextBoolean()) {
                source.V(list).property(Cardinality.list, "items", step.value()).iterate();
                step.appended().add(list);
            }
        });
        return step;
    }

    private static List<Long> read(GraphTraversalSource source, int list) {
        return source.V(list).<Long>values("items").toList();
    }

    /**
     * A history has snapshot isolation if its starts and commits can be put in one order. Node -n is the start of step n
     * and node n its commit: a step starts after the last append that it read commits, and before the next one does.
     */
    private static List<String> anomalies(Collection<Step> steps, Map<Integer, List<Long>> finals) {
        List<String> anomalies = new ArrayList<>();
        DefaultDirectedGraph<Long, DefaultEdge> order = new DefaultDirectedGraph<>(DefaultEdge.class);
        for (Step step : steps) {
            Graphs.addEdgeWithVertices(order, -step.value(), step.value());
            step.reads().forEach((list, read) -> {
                List<Long> whole = finals.get(list);
                int seen = read.size();
                if (seen > whole.size() || !whole.subList(0, seen).equals(read)) {
                    anomalies.add(step + " read no prefix of " + whole);
                } else if (step.appended().contains(list) && whole.indexOf(step.value()) != seen) {
                    anomalies.add(step + " did not append to what it read: " + whole);
                }
                if (seen > 0) {
                    Graphs.addEdgeWithVertices(order, read.get(seen - 1), -step.value());
                }
                if (seen < whole.size()) {
                    Graphs.addEdgeWithVertices(order, -step.value(), whole.get(seen));
                }
            });
        }
        if (steps.stream().mapToInt(step -> step.appended().size()).sum()
                != finals.values().stream().mapToInt(List::size).sum()) {
            anomalies.add("the lists do not hold exactly the committed appends");
        }
        if (new KosarajuStrongConnectivityInspector<>(order)
                        .stronglyConnectedSets()
                        .size()
                < order.vertexSet().size()) {
            anomalies.add("no order of starts and commits explains the reads");
        }
        return anomalies;
    }
}
