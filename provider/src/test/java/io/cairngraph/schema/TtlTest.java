package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.SchemaLabel;
import io.cairngraph.TestClock;
import io.cairngraph.Threads;
import io.cairngraph.Ttl;
import io.cairngraph.WithGraph;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Stamps;
import io.cairngraph.engine.Condemnation;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class TtlTest extends WithGraph {
    private static final Duration HOUR = Duration.ofHours(1);

    private final TestClock clock = new TestClock();

    @BeforeEach
    void stopTheClock() {
        clock.drive(graph);
    }

    @Test
    void aTimeIsADatetimeOrEpochSecondsAndAnElementWithoutOneStays() {
        g.call("cairn.label.ttl", Map.of("label", "visit", "key", "at", "seconds", 3600))
                .iterate();
        Instant now = clock.instant();
        for (Object time : List.of(
                now.getEpochSecond(),
                (double) now.getEpochSecond(),
                now,
                now.atOffset(ZoneOffset.ofHours(5)),
                now.atZone(ZoneOffset.ofHours(-5)),
                now.atOffset(ZoneOffset.UTC).toLocalDateTime(),
                Date.from(now))) {
            graph.addVertex(T.label, "visit", "at", time);
        }
        graph.addVertex(T.label, "visit", T.id, "timeless");

        pass(HOUR.minusMillis(1));
        assertThat(g.V().count().next()).isEqualTo(8);
        pass(Duration.ofMillis(1));
        assertThat(g.V().id().toList()).containsExactly("timeless");
    }

    @Test
    void aUnitSaysWhatNumbersCount() {
        g.call(
                        "cairn.label.ttl",
                        Map.of("on", "edge", "label", "saw", "key", "at", "seconds", 0.5, "unit", "milliseconds"))
                .iterate();
        Vertex ada = graph.addVertex();
        ada.addEdge("saw", ada, "at", clock.millis());

        pass(Duration.ofMillis(499));
        assertThat(ada.edges(Direction.IN)).hasNext();
        pass(Duration.ofMillis(1));
        assertThat(ada.edges(Direction.BOTH)).isExhausted();
        assertThat(graph.schema().edgeLabel("saw").ttl())
                .contains(Ttl.after("at", Duration.ofMillis(500)).countedIn(TimeUnit.MILLISECONDS));
    }

    @Test
    void aWriteToAnElementRenewsItAndANewEdgeDoesNot() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.schema().createIndex(Index.onVertices("visit", "page"));
        Vertex written = graph.addVertex(T.label, "visit", T.id, "written", "page", 1);
        Vertex linked = graph.addVertex(T.label, "visit", T.id, "linked", "page", 1);
        pass(Duration.ofMinutes(40));
        written.property("other", true);
        linked.addEdge("next", written);

        pass(Duration.ofMinutes(40));

        assertThat(g.V().has("visit", "page", 1).id().toList()).containsExactly("written");
        assertThat(g.E().count().next()).isZero();
    }

    @Test
    void aTransactionKeepsOneReadingOfTheClock() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.addVertex("visit");
        pass(Duration.ZERO);
        GraphTraversalSource older = begin();

        pass(HOUR.multipliedBy(2));
        Internals.of(graph).engine().sweeper().sweepNow();

        assertThat(older.V().count().next()).isEqualTo(1);
        assertThat(g.V().count().next()).isZero();
    }

    @Test
    void anElementThatExpiresWhileItIsChangedIsNotRevived() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.addVertex(T.label, "visit", T.id, "late");
        pass(Duration.ZERO);
        g.V("late").property("page", 1).iterate();
        clock.advance(HOUR.multipliedBy(2));

        assertThatThrownBy(() -> g.tx().commit())
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("vertex late expired");
        assertThat(g.V().toList()).isEmpty();
    }

    @Test
    void aLongerTtlOrNoneRevivesNothingEvenAfterReopening() {
        addVisit("old", Duration.ofHours(3));
        addVisit("middle", Duration.ofMinutes(90));
        addVisit("young", Duration.ZERO);
        pass(Duration.ZERO);

        visits().setTtl(Ttl.after("at", HOUR.multipliedBy(2)));
        assertThat(ids()).containsExactly("middle", "young");
        visits().setTtl(Ttl.after("at", HOUR));
        visits().setTtl(Ttl.after("at", HOUR.multipliedBy(9)));
        assertThat(ids()).containsExactly("young");
        visits().removeTtl();
        addVisit("backdated", Duration.ofDays(1));
        pass(Duration.ofDays(1));
        reopen();

        assertThat(ids()).containsExactly("backdated", "young");
        graph.jobs().startSweeping().await();
        assertThat(graph.verify().vertices()).isEqualTo(2);
        try (Transaction transaction =
                Internals.of(graph).engine().begin(Internals.of(graph).access())) {
            assertThat(transaction.isFiltered()).isFalse();
        }
    }

    @Test
    void idsUniqueValuesAndMultiplicitiesAreFreeAgainBeforeAnySweep() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.schema().createIndex(Index.onVertices("visit", "token").asUnique());
        graph.schema().declare(LabelSchema.ofEdges("last").withMultiplicity(Multiplicity.MANY2ONE));
        Vertex ada = graph.addVertex("person");
        ada.addEdge("last", graph.addVertex(T.label, "visit", T.id, "a"), T.id, "edge");
        graph.addVertex(T.label, "visit", "token", 7);
        graph.addVertex().addEdge("last", graph.addVertex("visit"));
        pass(HOUR.multipliedBy(2));

        Vertex again = graph.addVertex(T.label, "visit", T.id, "a", "token", 7);
        ada.addEdge("last", again, T.id, "edge");
        g.V().hasLabel("vertex").next().addEdge("last", again);
        pass(Duration.ZERO);

        assertThat(g.V().has("visit", "token", 7).id().toList()).containsExactly("a");
        assertThat(g.E("edge").inV().values("token").toList()).containsExactly(7);
        assertThat(g.V("a").in().count().next()).isEqualTo(2);
    }

    @Test
    void takingTheIdOfAnExpiredSupernodeDoesNotWaitForItsEdgesToBeSwept() {
        Vertex star = graph.addVertex(T.label, "visit", T.id, "star");
        star.addEdge("saw", star);
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        pass(HOUR.multipliedBy(2));
        graph.addVertex(T.id, "star");

        Condemnation.drop(Internals.of(graph).engine(), "star");
        pass(Duration.ZERO);

        assertThat(g.V("star").label().toList()).containsExactly("vertex");
    }

    @Test
    void aSweepOfItsEdgesDoesNotFailTheDropOfAVertex() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.schema().edgeLabel("saw").setTtl(Ttl.afterLastWrite(HOUR));
        for (int round = 0; round < 30; round++) {
            Vertex ada = graph.addVertex("person");
            ada.addEdge("made", graph.addVertex("visit"));
            ada.addEdge("saw", ada);
            pass(HOUR.multipliedBy(2));
            GraphTraversalSource dropping = begin();
            dropping.V(ada.id()).drop().iterate();
            List<Runnable> both = List.of(Internals.of(graph).engine().sweeper()::sweepNow, dropping.tx()::commit);

            if (round == 0) {
                both.forEach(Runnable::run);
            } else {
                Threads.race(2, thread -> both.get(thread).run());
            }

            assertThat(graph.verify().vertices()).isZero();
        }
    }

    @Test
    void aMergeDoesNotMatchWhatHasExpired() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.schema().createIndex(Index.onVertices("visit", "token").asUnique());
        Map<Object, Object> match = Map.of(T.label, "visit", "token", 7);
        Object first = g.mergeV(match).id().next();
        pass(HOUR.multipliedBy(2));

        assertThat(g.mergeV(match).id().next()).isNotEqualTo(first);
        g.tx().commit();
    }

    @Test
    void aUniqueIndexIsBuiltOverDuplicatesThatHaveExpired() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.addVertex(T.label, "visit", "token", 7);
        graph.addVertex(T.label, "visit", "token", 7);
        pass(HOUR.multipliedBy(2));
        graph.addVertex(T.label, "visit", T.id, "live", "token", 7);
        pass(Duration.ZERO);

        graph.schema().createIndex(Index.onVertices("visit", "token").asUnique());

        assertThat(g.V().has("visit", "token", 7).id().toList()).containsExactly("live");
    }

    @Test
    void ofThreadsThatRaceEachOtherAndASweepOneGetsEachFreedId() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        for (int round = 0; round < 10; round++) {
            AtomicInteger added = new AtomicInteger();
            Threads.race(4, thread -> {
                for (int id = 0; id < 10; id++) {
                    Map<Object, Object> match = Map.of(T.label, "visit", T.id, id);
                    if (thread == 0) {
                        Internals.of(graph).engine().sweeper().sweepNow();
                    } else if (Threads.retrying(
                            graph,
                            g -> !g.V(match.get(T.id)).hasNext()
                                    && g.mergeV(match).hasNext())) {
                        added.incrementAndGet();
                    }
                }
            });
            assertThat(added).hasValue(10);
            pass(HOUR.multipliedBy(2));
        }
    }

    @Test
    void indexEntriesCarryTheTimeOnceASweepHasStampedThem() {
        graph.schema().createIndex(Index.onVertices("visit", "at"));
        addVisit("before", Duration.ZERO);
        pass(Duration.ZERO);
        visits().setTtl(Ttl.after("at", HOUR));
        addVisit("after", Duration.ZERO);
        pass(Duration.ZERO);
        graph.jobs().startSweeping().await();

        List<Long> times = new ArrayList<>();
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            snapshot.scan(
                    KeyRange.withPrefix(Keys.typePrefix(Keys.INDEX)),
                    entry -> times.add(Stamps.time(entry.value(), 1)));
        }
        assertThat(times).hasSize(2).containsOnly(clock.millis() * 1000);
    }

    @Test
    void anIndexThatWasHeldInMemoryObeysALaterTtl() {
        graph.schema().createIndex(Index.onVertices("visit", "at"));
        for (int minutes = 0; minutes < 200; minutes++) {
            addVisit("v" + minutes, Duration.ofMinutes(minutes));
        }
        pass(Duration.ZERO);
        long since = clock.instant().minus(Duration.ofMinutes(70)).getEpochSecond();
        for (int i = 0; i < 100; i++) {
            assertThat(g.V().has("visit", "at", P.gt(since)).count().next()).isEqualTo(70);
        }

        visits().setTtl(Ttl.after("at", HOUR));

        assertThat(g.V().has("visit", "at", P.gt(since)).count().next()).isEqualTo(60);
        assertThat(g.V().hasLabel("visit").order().by("at").limit(1).id().next())
                .isEqualTo("v59");
    }

    @Test
    void labelsThatCannotMeetATtlKeepTheirShortcuts() {
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        Vertex ada = graph.addVertex("person");
        ada.addEdge("knows", ada);
        ada.addEdge("made", graph.addVertex("visit"));
        pass(Duration.ZERO);

        assertThat(filteredLabels()).containsExactly("visit", "made");
        ada.addEdge("knows", graph.addVertex("visit"));
        pass(Duration.ZERO);
        assertThat(filteredLabels()).containsExactly("visit", "knows", "made");
    }

    @Test
    void theSweeperFreesTheSpaceByItself() throws InterruptedException {
        AtomicLong hoursPassed = new AtomicLong();
        reopen();
        Internals.of(graph)
                .engine()
                .clock()
                .follow(clock, () -> System.nanoTime() + hoursPassed.get() * HOUR.toNanos());
        visits().setTtl(Ttl.afterLastWrite(HOUR));
        graph.addVertex("person").addEdge("made", graph.addVertex("visit"));
        pass(HOUR.multipliedBy(2));

        Threads.await(() -> {
            hoursPassed.incrementAndGet();
            return graph.verify().vertices() == 1;
        });
        assertThat(graph.verify().edges()).isZero();
    }

    @Test
    void aKeyThatHoldsNoTimesIsRefused() {
        graph.addVertex(T.label, "visit", "page", "home");
        pass(Duration.ZERO);
        assertThatThrownBy(() -> visits().setTtl(Ttl.after("page", HOUR))).hasMessageContaining("has the type string");

        visits().setTtl(Ttl.after("at", HOUR));
        assertThatThrownBy(() -> graph.addVertex(T.label, "visit", "at", "2030-01-01"))
                .isInstanceOf(ConstraintException.class)
                .hasMessageContaining("give a datetime or a number");
        assertThatThrownBy(() -> g.call("cairn.label.ttl", Map.of("label", "visit", "seconds", 0))
                        .iterate())
                .hasMessageContaining("a positive number of seconds");
    }

    private SchemaLabel visits() {
        return graph.schema().vertexLabel("visit");
    }

    private void addVisit(String id, Duration age) {
        graph.addVertex(
                T.label, "visit", T.id, id, "at", clock.instant().minus(age).getEpochSecond());
    }

    private List<Object> ids() {
        return g.V().id().order().toList();
    }

    private List<String> filteredLabels() {
        try (Transaction transaction =
                Internals.of(graph).engine().begin(Internals.of(graph).access())) {
            return List.of(ElementKind.values()).stream()
                    .flatMap(kind -> transaction.catalog().labels(kind).stream())
                    .filter(label -> transaction.count(label).isEmpty())
                    .map(label -> label.name())
                    .toList();
        }
    }

    /** Commits, and lets time pass before the next transaction. */
    private void pass(Duration duration) {
        g.tx().commit();
        clock.advance(duration);
    }
}
