package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.ConflictException;
import io.cairngraph.GraphChange;
import io.cairngraph.GraphChange.Operation;
import io.cairngraph.TestClock;
import io.cairngraph.Threads;
import io.cairngraph.Ttl;
import io.cairngraph.WithGraph;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class FeedTest extends WithGraph {
    private static final Duration DAY = Duration.ofDays(1);

    private final TestClock clock = new TestClock();

    @BeforeEach
    void enable() {
        clock.drive(graph).feed().enable(DAY);
    }

    @Test
    void eachChangeHasItsValuesBeforeAndAfter() {
        Vertex ada = graph.addVertex(T.label, "person", T.id, "ada", "age", 36);
        ada.addEdge("knows", graph.addVertex(T.label, "person", T.id, 2), T.id, "e", "since", 1);
        g.tx().commit();
        ada.property("age", 37);
        ada.property(Cardinality.list, "nick", "A", "by", "Bo");
        g.tx().commit();
        g.V(2).drop().iterate();
        g.tx().commit();

        List<Map<String, Object>> changes =
                g.<Map<String, Object>>call("cairn.feed.read").toList();
        changes.forEach(change -> change.keySet().removeAll(List.of("position", "commit", "time")));
        assertThat(changes)
                .map(Object::toString)
                .containsExactly(
                        "{operation=add, on=vertex, label=person, id=ada, after={age=[36]}}",
                        "{operation=add, on=vertex, label=person, id=2, after={}}",
                        "{operation=add, on=edge, label=knows, id=e, from=ada, to=2, after={since=1}}",
                        "{operation=update, on=vertex, label=person, id=ada, before={age=[36]},"
                                + " after={age=[37], nick=[A]}, afterMeta={nick=[{by=Bo}]}}",
                        "{operation=drop, on=edge, label=knows, id=e, from=ada, to=2, before={since=1}}",
                        "{operation=drop, on=vertex, label=person, id=2, before={}}");
    }

    @Test
    void whatWasRolledBackOrLostARaceLeavesNoEntry() {
        graph.addVertex(T.id, "a");
        g.tx().commit();
        String position = graph.feed().newestPosition();
        graph.addVertex();
        g.tx().rollback();
        GraphTraversalSource loser = begin();
        loser.V("a").property("by", "loser").iterate();
        g.V("a").property("by", "winner").iterate();
        g.tx().commit();
        assertThatThrownBy(loser.tx()::commit).isInstanceOf(ConflictException.class);

        assertThat(graph.feed().read(position, 10))
                .map(change -> change.after().values().get("by"))
                .containsExactly(List.of("winner"));
    }

    @Test
    void aPositionWithinALargeCommitSurvivesReopening() {
        for (int id = 0; id < 400; id++) {
            graph.addVertex(T.id, id);
            if (id == 255) {
                g.tx().commit();
            }
        }
        g.tx().commit();

        List<Object> ids = new ArrayList<>();
        String position = null;
        for (List<GraphChange> page = graph.feed().read(null, 64);
                !page.isEmpty();
                page = graph.feed().read(position, 64)) {
            page.forEach(change -> ids.add(change.id()));
            position = page.get(page.size() - 1).position();
            reopen();
        }
        assertThat(ids).isEqualTo(IntStream.range(0, 400).boxed().toList());
    }

    @Test
    void aReaderThatFollowsRacingWritersRebuildsTheGraph() {
        Map<Object, Map<String, Object>> replica = new HashMap<>();
        AtomicInteger writing = new AtomicInteger(3);
        Threads.race(4, thread -> {
            if (thread == 0) {
                follow(replica, writing);
                return;
            }
            try {
                Random random = new Random(thread);
                IntStream.range(0, 150).forEach(i -> Threads.retrying(graph, g -> write(g, random)));
            } finally {
                writing.decrementAndGet();
            }
        });

        Map<Object, Object> stored = g.V().group().by(T.id).by(__.valueMap()).next();
        stored.putAll(g.E().group().by(T.id).by(__.valueMap()).next());
        assertThat(stored).isNotEmpty().isEqualTo(replica);
    }

    private static Object write(GraphTraversalSource g, Random random) {
        Vertex first = g.mergeV(Map.of(T.id, random.nextInt(12))).next();
        return switch (random.nextInt(6)) {
            case 0 -> g.V(first).drop().toList();
            case 1 -> g.V(first).outE().property("n", random.nextInt()).toList();
            case 2 -> first.property(Cardinality.list, "n", random.nextInt());
            default ->
                first.addEdge("to", g.mergeV(Map.of(T.id, random.nextInt(12))).next());
        };
    }

    private void follow(Map<Object, Map<String, Object>> replica, AtomicInteger writing) {
        String position = null;
        for (boolean more = true; more; ) {
            more = writing.get() > 0;
            for (GraphChange change : graph.feed().read(position, 7)) {
                Map<String, Object> before = change.after() == null
                        ? replica.remove(change.id())
                        : replica.put(change.id(), change.after().values());
                assertThat(before)
                        .isEqualTo(
                                change.before() == null ? null : change.before().values());
                position = change.position();
                more = true;
            }
            LockSupport.parkNanos(100_000);
        }
    }

    @Test
    void oldChangesAreDiscardedAndAReaderThatMissedSomeIsTold() {
        String start = graph.feed().newestPosition();
        graph.addVertex(T.id, "old");
        g.tx().commit();
        String caughtUp = graph.feed().read(start, 1).get(0).position();
        clock.advance(DAY.dividedBy(2));
        graph.addVertex(T.id, "young");
        g.tx().commit();
        clock.advance(DAY.dividedBy(2).plusSeconds(1));

        g.call("cairn.sweep").iterate();

        assertThat(graph.feed().read(null, 10)).map(GraphChange::id).containsExactly("young");
        assertThat(graph.feed().read(caughtUp, 10)).map(GraphChange::id).containsExactly("young");
        assertThatThrownBy(() -> graph.feed().read(start, 10)).hasMessageContaining("no longer has all changes");
    }

    @Test
    void aPositionFromBeforeTheFeedWasOffIsRefused() {
        String position = graph.feed().newestPosition();
        assertThat(g.call("cairn.feed.disable").next()).isEqualTo(Map.of("enabled", false));
        graph.addVertex();
        g.tx().commit();
        assertThatThrownBy(() -> graph.feed().read(position, 1)).hasMessageContaining("feed is off");

        g.call("cairn.feed.enable", Map.of("seconds", 60)).iterate();

        assertThat(graph.feed().retention()).contains(Duration.ofMinutes(1));
        assertThat(graph.feed().read(null, 10)).isEmpty();
        assertThatThrownBy(() -> graph.feed().read(position, 1)).hasMessageContaining("no longer has all changes");
        assertThatThrownBy(() -> graph.feed().read("999999", 1)).hasMessageContaining("is no position");
    }

    @Test
    void expiryJobsAndAlterationsShowToo() {
        graph.schema().vertexLabel("visit").setTtl(Ttl.afterLastWrite(Duration.ofHours(1)));
        graph.addVertex("person").addEdge("made", graph.addVertex("visit"));
        g.tx().commit();
        String position = graph.feed().newestPosition();
        clock.advance(Duration.ofHours(2));

        graph.jobs().startSweeping().await();
        graph.schema().vertexLabel("person").renameTo("human");
        graph.schema().vertexLabel("human").startEmptying().await();
        graph.jobs().startClearing().await();

        assertThat(graph.feed().read(position, 10))
                .map(GraphChange::operation)
                .containsExactly(Operation.EXPIRE, Operation.EXPIRE, Operation.ALTER, Operation.DROP, Operation.CLEAR);
    }
}
