package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.Scratch;
import io.cairngraph.TestFiles;
import io.cairngraph.TestGraphs;
import io.cairngraph.Ttl;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.tx.EngineClock;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The test moves a clock and the true time apart, and runs the sweeper's own schedule. Visits live for three hours. */
class ClockTest {
    private static final Duration LIFE = Duration.ofHours(3);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @TempDir(factory = Scratch.class)
    Path root;

    private final Instant start = Instant.now();
    private CairnGraph graph;
    private Engine engine;
    private volatile Duration passed = Duration.ZERO;
    private volatile Duration error = Duration.ZERO;

    @BeforeEach
    void createGraph() {
        open(root.resolve("graph"));
        graph.schema().vertexLabel("visit").setTtl(Ttl.after("at", LIFE));
    }

    @AfterEach
    void closeGraph() {
        TestGraphs.assertSound(graph);
        graph.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {-100_000_000, -50, 50, 8 * 3600, 100_000_000})
    void aWriteLivesItsWholeTtlWhateverTheClockReadBefore(long wrongSeconds) {
        for (Duration lasting : List.of(MINUTE, Duration.ofHours(2))) {
            error = Duration.ofSeconds(wrongSeconds);
            visible();
            pass(lasting);
            error = Duration.ZERO;
            add("fresh");

            pass(LIFE.minusSeconds(2));
            assertThat(visible()).containsExactly("fresh");
            pass(Duration.ofSeconds(3));
            assertThat(visible()).isEmpty();
        }
    }

    @Test
    void norDoesATtlThatWasSetUnderAWrongClockCutItShort() {
        error = Duration.ofHours(8);
        graph.schema().vertexLabel("visit").setTtl(Ttl.after("at", LIFE.plus(MINUTE)));
        error = Duration.ZERO;
        add("fresh");
        pass(MINUTE);
        assertThat(visible()).containsExactly("fresh");
        reopen();
        assertThat(visible()).containsExactly("fresh");
    }

    @Test
    void aJumpThatDoesNotLastSweepsNothingAndTrimsNoFeed() {
        graph.feed().enable(LIFE);
        add("early");
        error = Duration.ofHours(8);
        pass(Duration.ofMinutes(55));
        assertThat(visible()).isEmpty();
        assertThat(stored()).isEqualTo(1);

        reopen();
        assertThat(visible()).containsExactly("early");
        assertThat(graph.feed().read(null, 10)).hasSize(1);
    }

    @Test
    void aJumpThatHasLastedIsSwept() {
        add("early");
        error = Duration.ofHours(8);
        pass(Duration.ofMinutes(65));
        assertThat(stored()).isZero();
    }

    @Test
    void aSecondJumpMustLastToo() {
        add("early");
        error = Duration.ofMinutes(10);
        pass(Duration.ofMinutes(50));
        error = Duration.ofHours(8);
        pass(Duration.ofMinutes(50));
        assertThat(stored()).isEqualTo(1);
    }

    @Test
    void aValueThatWasTakenOverDuringAJumpStaysUnique() {
        graph.schema().createIndex(Index.onVertices("visit", "name").asUnique());
        graph.addVertex(T.label, "visit", T.id, "early", "name", "ada", "at", start);
        graph.tx().commit();
        error = Duration.ofHours(8);
        graph.addVertex(T.label, "visit", T.id, "late", "name", "ada", "at", start.plus(error));
        graph.tx().commit();
        error = Duration.ZERO;
        assertThat(visible()).containsExactly("late");
    }

    @Test
    void theTimeThatTheGraphWasClosedCountsAsAJumpThatLastsAcrossShortRuns() {
        EngineClock clock = engine.clock();
        EngineClock.Mark mark = clock.mark();
        passed = Duration.ofDays(1);
        clock.resume(mark);
        assertThat(clock.settled()).isEqualTo(mark.settled());

        mark = clock.mark();
        passed = Duration.ofDays(2);
        clock.resume(mark);
        assertThat(TimeUnit.MICROSECONDS.toHours(clock.now() - clock.settled())).isEqualTo(23);
    }

    /** The copy is what a kill leaves, and is opened with the machine's own clock. */
    @ParameterizedTest
    @ValueSource(longs = {50, 100_000_000})
    void aClockThatIsSetBackAcrossAKillRevivesNothingAndKillsNothingNew(long seconds) throws IOException {
        passed = Duration.ofSeconds(seconds);
        graph.addVertex(T.label, "visit", "at", start.plus(passed).minus(LIFE).minusSeconds(1));
        graph.tx().commit();
        assertThat(visible()).isEmpty();
        engine.sweeper().clockMark.store();
        assertThat(stored()).isEqualTo(1);
        Path killed = TestFiles.copy(root.resolve("graph"), root.resolve("killed"));
        graph.close();

        graph = TestGraphs.open(killed);
        graph.addVertex(
                T.label, "visit", T.id, "new", "at", Instant.now().minus(LIFE).plusSeconds(40));
        graph.tx().commit();
        assertThat(visible()).containsExactly("new");
    }

    private void open(Path folder) {
        graph = TestGraphs.open(folder);
        engine = Internals.of(graph).engine();
        engine.sweeper().stop();
        long origin = System.nanoTime() - passed.toNanos();
        InstantSource machine = () -> start.plus(passed).plus(error);
        engine.clock().follow(machine, () -> origin + passed.toNanos());
    }

    /** With the clock put right. */
    private void reopen() {
        engine.sweeper().clockMark.store();
        graph.close();
        error = Duration.ZERO;
        open(root.resolve("graph"));
    }

    private void pass(Duration duration) {
        Duration end = passed.plus(duration);
        while (passed.compareTo(end) < 0) {
            Duration next = passed.plus(MINUTE);
            passed = next.compareTo(end) < 0 ? next : end;
            engine.sweeper().tick();
        }
    }

    private void add(String id) {
        graph.addVertex(T.label, "visit", T.id, id, "at", start.plus(passed));
        graph.tx().commit();
    }

    private List<Object> visible() {
        List<Object> ids = graph.traversal().V().id().toList();
        graph.tx().rollback();
        return ids;
    }

    private long stored() {
        return graph.verify().vertices();
    }
}
