package io.cairngraph.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.cairngraph.CairnGraph;
import io.cairngraph.ForwardingSnapshot;
import io.cairngraph.ForwardingStore;
import io.cairngraph.GraphChange;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.StorageException;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.Ttl;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Sortable;
import io.cairngraph.codec.Stamps;
import io.cairngraph.maintenance.Violation.Kind;
import io.cairngraph.store.Commit;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Snapshot.Visitor;
import io.cairngraph.store.Store;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plants damage straight into the store. Each fault must be found exactly once, and a repair must undo what it can. */
class VerifyTest {
    private static final int PEOPLE = 40;
    private static final byte[] GARBAGE = {0x09, 0x7f, 0, 0, 0, 0, 0, 0, 0, 0, 0};

    private static final Predicate<byte[]> ANY = Objects::nonNull;
    private static final Predicate<byte[]> IN = Predicate.not(key -> Keys.labelId(key) > 0);
    private static final Predicate<byte[]> OUT = IN.negate();

    @TempDir(factory = Scratch.class)
    Path folder;

    private CairnGraph graph;
    private Maintenance maintenance;
    private List<String> original;
    private Commit damage = new Commit();

    /** A ring of people, each with a supplied id, two occurrences, one edge out and one in. */
    @BeforeEach
    void aRing() {
        graph = TestGraphs.open(folder, Settings.PARTITIONS, 3);
        maintenance = graph.maintenance();
        graph.schema().createIndex(Index.onVertices("person", "email").asUnique());
        graph.schema().createIndex(Index.onEdges("knows", "~to", "since"));
        List<Vertex> people = IntStream.range(0, PEOPLE)
                .mapToObj(i -> graph.addVertex(T.id, "p" + i, T.label, "person", "email", "e" + i, "tag", 1, "tag", 2))
                .toList();
        for (int i = 0; i < PEOPLE; i++) {
            people.get(i).addEdge("knows", people.get((i + 1) % PEOPLE), T.id, "k" + i, "since", i);
        }
        graph.tx().commit();
        graph.variables().set("owner", "Ada");
        original = TestGraphs.contents(graph);
    }

    @AfterEach
    void close() {
        graph.close();
    }

    @Test
    void aSoundGraphIsCountedAndARepairWritesNothing() {
        long commit = Internals.of(graph).engine().catchUp();

        assertThat(maintenance.repair(true).after()).isEqualTo(new Verification(PEOPLE, PEOPLE, List.of(), Map.of()));
        assertThat(Internals.of(graph).engine().catchUp()).isEqualTo(commit);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Fault(Kind kind, int type, Predicate<byte[]> keys, byte[] value, String text) {
        @Override
        public String toString() {
            return kind + " " + text;
        }
    }

    static Stream<Fault> derivedFaults() {
        return Stream.of(
                new Fault(
                        Kind.EDGE_COPY,
                        Keys.EDGE,
                        IN,
                        null,
                        "the in copy of the knows edge from p\\d+ to p\\d+ is missing"),
                new Fault(Kind.EDGE_COPY, Keys.EDGE, OUT, null, "the out copy .* is missing"),
                new Fault(Kind.EDGE_COPY, Keys.EDGE, IN, GARBAGE, "the in copy .* has the wrong content"),
                new Fault(Kind.EDGE_COPY, Keys.EDGE, OUT, GARBAGE, "the out copy .* has the wrong content"),
                new Fault(Kind.ID_ROW, Keys.VERTEX_ID, ANY, null, "the id row of person vertex p\\d+ is missing"),
                new Fault(
                        Kind.ID_ROW,
                        Keys.VERTEX_ID,
                        ANY,
                        Keys.vertexIdValue(999),
                        "the id row .* has the wrong content"),
                new Fault(Kind.ID_ROW, Keys.EDGE_ID, ANY, null, "the id row of the knows edge .* is missing"),
                new Fault(Kind.LABEL_ROW, Keys.EDGE_SOURCE, ANY, null, ".* would miss some out-edges of .*"),
                new Fault(
                        Kind.INDEX_ENTRY,
                        Keys.INDEX,
                        key -> key[4] == 1,
                        null,
                        "the entry of person.email. for person vertex .*"),
                new Fault(
                        Kind.INDEX_ENTRY,
                        Keys.INDEX,
                        key -> key[4] == 2,
                        null,
                        "the entry of knows.* for the knows edge .*"),
                new Fault(
                        Kind.COUNTER,
                        Keys.SYSTEM,
                        key -> key[4] == Keys.COUNTER,
                        null,
                        "the count.* is 0, but the data has 40"),
                new Fault(
                        Kind.COUNTER,
                        Keys.SYSTEM,
                        key -> key[4] == Keys.COUNTER,
                        Counters.encode(7),
                        ".* is 7, but the data has 40"));
    }

    @ParameterizedTest
    @MethodSource("derivedFaults")
    void damageToWhatIsDerivedIsFoundAndRebuilt(Fault fault) {
        keys(fault.type(), fault.keys()).subList(0, 3).forEach(key -> plant(key, fault.value()));

        assertThat(found(Map.of(fault.kind(), 3L)))
                .allMatch(violation -> violation.description().matches(fault.text()));
        assertThat(maintenance.repair(false).after().violations()).isEmpty();
        assertThat(TestGraphs.contents(graph)).isEqualTo(original);
        assertThat(graph.traversal()
                        .V()
                        .has("person", "email", P.gte("e"))
                        .count()
                        .next())
                .isEqualTo(PEOPLE);
    }

    @Test
    void entriesAndIdRowsOfNoElementAreFoundAndRemoved() {
        plant(layout().vertexEntry(1, Sortable.encode("stale"), 3), Bytes.EMPTY);
        plant(layout().vertexEntry(77, Sortable.encode("of no index"), 3), Bytes.EMPTY);
        plant(layout().suppliedId(Keys.VERTEX_ID, "ghost"), Keys.vertexIdValue(3));
        plant(layout().edgeSource(2, 100), Bytes.EMPTY);

        found(Map.of(Kind.INDEX_ENTRY, 2L, Kind.ID_ROW, 1L));
        assertThat(maintenance.repair(false).after().violations()).isEmpty();
        assertThat(graph.vertices("ghost")).isExhausted();
    }

    @Test
    void aWrongTimeInAnIndexEntryIsFoundButOneFromBeforeTheTtlIsNot() {
        Internals.of(graph).engine().sweeper().stop();
        graph.schema().vertexLabel("person").setTtl(Ttl.afterLastWrite(Duration.ofDays(1)));
        List<byte[]> entries = keys(Keys.INDEX, key -> key[4] == 1);
        plant(entries.get(0), Stamps.encode(1, 0));
        plant(entries.get(1), GARBAGE);
        plant(entries.get(2), Stamps.encode(0, 0));

        found(Map.of(Kind.INDEX_ENTRY, 2L));

        assertThat(maintenance.repair(false).after().violations()).isEmpty();
        graph.tx().rollback();
        assertThat(graph.traversal().V().has("person", "email", P.gte("e")).toList())
                .hasSize(PEOPLE);
    }

    @Test
    void aRepairIsInTheFeed() {
        graph.feed().enable(Duration.ofDays(1));
        plant(layout().tag(3, 1), GARBAGE);
        verify();

        maintenance.repair(true);

        assertThat(graph.feed().read(null, 10)).map(GraphChange::operation).containsExactly(GraphChange.Operation.LOAD);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aRepairEndsThoughAWriterNeedsNewRanksMeanwhile() throws InterruptedException {
        plant(keys(Keys.VERTEX_ID, ANY).get(0), null);
        verify();
        Thread writer = new Thread(
                () -> graph.vertices().next().addEdge("knows", graph.vertices().next()));
        reopenThrough(real -> new ForwardingStore(real) {
            @Override
            public long ingest(List<SortedFile> files, Function<Snapshot, Commit> prepare) {
                return super.ingest(files, newest -> {
                    writer.start();
                    Threads.await(() -> writer.getState() == Thread.State.WAITING);
                    return prepare.apply(newest);
                });
            }
        });

        assertThat(maintenance.repair(false).after().violations()).isEmpty();
        writer.join();
    }

    @Test
    void aKeyThatIsDroppedMeanwhileRaisesNoFalseAlarm() {
        Thread verifier = Thread.currentThread();
        AtomicBoolean armed = new AtomicBoolean();
        reopenThrough(real -> new ForwardingStore(real) {
            @Override
            public Snapshot snapshot() {
                return new ForwardingSnapshot(super.snapshot()) {
                    @Override
                    public boolean scan(KeyRange range, Visitor visitor) {
                        if (verifier.equals(Thread.currentThread()) && armed.getAndSet(false)) {
                            graph.schema().vertexLabel("person").dropKey("tag");
                        }
                        return super.scan(range, visitor);
                    }
                };
            }
        });
        armed.set(true);

        assertThat(maintenance.verify().violations()).isEmpty();
    }

    @Test
    void anUnreadableRowIsAnErrorToReadersAndGoesOnlyWhenToldTo() {
        plant(layout().tag(3, 1), GARBAGE);

        found(Map.of(Kind.UNREADABLE_ROW, 1L));
        assertThatThrownBy(() -> graph.traversal().V().valueMap().toList()).isInstanceOf(StorageException.class);
        assertThatThrownBy(() -> graph.traversal().V("p2").out().values("email").toList())
                .isInstanceOf(StorageException.class);
        assertDiscarding(PEOPLE - 1, PEOPLE - 2);
    }

    @Test
    void anUnreadableOccurrenceEdgeAndVariable() {
        plant(keys(Keys.OCCURRENCE, key -> Keys.vertex(key) == 3).get(0), new byte[] {99});
        keys(Keys.EDGE, key -> Keys.edgeOf(key).source() == 10).forEach(key -> plant(key, GARBAGE));
        plant(Keys.variable("owner"), new byte[] {99});

        found(Map.of(Kind.UNREADABLE_ROW, 3L));
        assertDiscarding(PEOPLE - 1, PEOPLE - 3);
    }

    @Test
    void aLostVertexShowsInEverythingThatPointedToIt() {
        plant(layout().tag(3, 1), null);

        // The counters of people, of their two columns, and of the index.
        found(Map.of(
                Kind.MISSING_END, 2L, Kind.STRAY_KEY, 2L, Kind.ID_ROW, 1L, Kind.INDEX_ENTRY, 1L, Kind.COUNTER, 4L));
        assertDiscarding(PEOPLE - 1, PEOPLE - 2);
    }

    @Test
    void lostOccurrences() {
        keys(Keys.OCCURRENCE, key -> Keys.vertex(key) == 3).forEach(key -> plant(key, null));

        found(Map.of(Kind.MISSING_VALUES, 1L, Kind.COUNTER, 1L));
        assertDiscarding(PEOPLE, PEOPLE);
    }

    @Test
    void keysThatCannotBe() {
        Stream.of(
                        new byte[] {0},
                        new byte[] {Keys.TAG},
                        new byte[] {Keys.EDGE, 1},
                        new byte[] {77, 1},
                        layout().tag(3, 9),
                        layout().edge(3, 9, 1, 4))
                .forEach(key -> plant(key, GARBAGE));

        found(Map.of(Kind.STRAY_KEY, 6L));
        assertDiscarding(PEOPLE, PEOPLE);
        assertThat(TestGraphs.contents(graph)).isEqualTo(original);
    }

    @Test
    void aSecondVertexWithTheSameIdAndUniqueValueInAnOrdinalThatIsStillFree() {
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            plant(layout().tag(PEOPLE + 5, 1), snapshot.get(layout().tag(3, 1)));
        }

        assertThat(verify().counts())
                .contains(
                        entry(Kind.DUPLICATE_ID, 1L), entry(Kind.DUPLICATE_VALUE, 1L), entry(Kind.UNLEASED_NUMBER, 1L));
        assertThat(maintenance.repair(true).after().counts())
                .containsOnlyKeys(Kind.DUPLICATE_ID, Kind.DUPLICATE_VALUE, Kind.UNLEASED_NUMBER);
    }

    @Test
    void countsStayExactPastTheListAndWithLittleMemory() {
        IntStream.range(0, 1200).forEach(i -> graph.addVertex(T.id, i));
        graph.tx().commit();
        keys(Keys.VERTEX_ID, ANY).forEach(key -> plant(key, null));

        assertThat(found(Map.of(Kind.ID_ROW, 1200L + PEOPLE))).hasSize(Verification.MAX_LISTED);
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            Subject subject = new Subject(
                    Internals.of(graph).engine().catalog(),
                    Internals.of(graph).engine().catalog().indexes(),
                    snapshot);
            assertThat(Verifier.run(subject, Set.of(), 20_000).result().total()).isEqualTo(1200 + PEOPLE);
        }
    }

    @Test
    void writersAndIndexBuildsRaiseNoFalseAlarm() {
        AtomicBoolean done = new AtomicBoolean();
        Threads.race(3, thread -> {
            for (int i = 0; thread == 0 ? i < 30 : !done.get(); i++) {
                int round = i;
                if (thread == 0) {
                    Verification verification = maintenance.verify();
                    done.set(i == 29 || !verification.isSound());
                    assertThat(verification.violations()).isEmpty();
                } else if (thread == 1) {
                    graph.schema()
                            .dropIndex(graph.schema()
                                    .createIndex(Index.onVertices("person", "tag"))
                                    .name());
                } else {
                    Threads.retrying(graph, g -> {
                        g.V("new" + round % 9).drop().iterate();
                        return g.addV("person")
                                .property(T.id, "new" + round % 9)
                                .property("tag", round)
                                .addE("knows")
                                .to(__.V("p1"))
                                .iterate();
                    });
                }
            }
        });
    }

    private void reopenThrough(UnaryOperator<Store> wrapper) {
        graph.close();
        graph = TestGraphs.openThrough(folder, wrapper);
        maintenance = graph.maintenance();
    }

    private void assertDiscarding(int vertices, int edges) {
        assertThat(maintenance.repair(false).after().isSound()).isFalse();
        assertThat(maintenance.repair(true).after()).isEqualTo(new Verification(vertices, edges, List.of(), Map.of()));
        graph.tx().rollback();
        assertThat(graph.traversal().V().valueMap().toList()).hasSize(vertices);
        assertThat(graph.traversal().V().in().toList()).hasSize(edges);
    }

    private List<Violation> found(Map<Kind, Long> counts) {
        Verification verification = verify();
        assertThat(verification.counts()).as("%s", verification.violations()).isEqualTo(counts);
        return verification.violations();
    }

    /** An ingest, so that the caches forget what they knew instead of trying to follow the damage. */
    private Verification verify() {
        Internals.of(graph).engine().store().ingest(List.of(), newest -> damage);
        damage = new Commit();
        return maintenance.verify();
    }

    private void plant(byte[] key, byte[] value) {
        if (value == null) {
            damage.writes().delete(key);
        } else {
            damage.writes().put(key, value);
        }
    }

    private Keys layout() {
        return Internals.of(graph).engine().catalog().keys();
    }

    private List<byte[]> keys(int type, Predicate<byte[]> filter) {
        List<byte[]> keys = new ArrayList<>();
        try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
            snapshot.scan(KeyRange.withPrefix(Keys.typePrefix(type)), entry -> keys.add(entry.copyKey()));
        }
        return keys.stream().filter(filter).toList();
    }
}
