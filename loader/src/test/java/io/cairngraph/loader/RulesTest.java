package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.ConflictException;
import io.cairngraph.GraphChange;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PropertySchema;
import io.cairngraph.TestAccess;
import io.cairngraph.Ttl;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads and exports under declared schemas, TTLs, the change feed and restricted access. */
class RulesTest extends LoadFixture {
    private static final Duration HOUR = Duration.ofHours(1);

    private final long start = Instant.now().getEpochSecond();

    private void pass(Duration time) {
        Internals.of(graph)
                .engine()
                .clock()
                .follow(() -> Instant.ofEpochSecond(start).plus(time));
        g.tx().rollback();
    }

    private void declarePeople() {
        graph.schema()
                .declare(LabelSchema.ofVertices("person")
                        .with(PropertySchema.of("name", String.class).asRequired())
                        .with("zip", String.class)
                        .with("age", Long.class)
                        .with(PropertySchema.of("tier", String.class).withDefault("free"))
                        .asStrict());
        graph.schema()
                .declare(LabelSchema.ofEdges("mother")
                        .with(PropertySchema.of("sure", Boolean.class).withDefault(true))
                        .joining("person", "person")
                        .withMultiplicity(Multiplicity.MANY2ONE));
    }

    @Test
    void givesDeclaredTypesAndDefaults() {
        declarePeople();

        LoadSummary summary = loader.load(
                file("person.csv", "id,name,zip,age\n1,Ada,10115,036\n2,Eve,,\n"),
                file("mother.csv", "from,to\n1,2\n"));

        assertThat(valuesOf(1)).isEqualTo(Map.of("name", "Ada", "zip", "10115", "age", 36L, "tier", "free"));
        assertThat(g.E().values("sure").toList()).containsExactly(true);
        assertThat(summary.toString()).contains("zip string (declared)");
    }

    @Test
    void aLaterRowReplacesADefault() {
        declarePeople();

        loader.load(
                file("v.csv", "~id,~label,name,tier\na,person,Ada,\na,person,,gold\n"),
                file("e.csv", "~id,~from,~to,~label,sure:Bool\ne,a,a,mother,\ne,a,a,mother,false\n"));

        assertThat(g.V("a").values("tier").toList()).containsExactly("gold");
        assertThat(g.E("e").values("sure").toList()).containsExactly(false);
    }

    @Test
    void aRowThatBreaksASchemaIsABadRow() {
        declarePeople();
        loader.load(file("person.csv", "id,name\n1,Ada\n2,Eve\n"), file("cat.csv", "id\n3\n"));

        assertRefused(loader, file("person.csv", "id,name\n4,Bob\n5,\n"))
                .hasMessageContaining("line 3: the person vertex 5 lacks the required key name. Nothing");
        assertRefused(loader, file("person.csv", "id,name,age\n4,Bob,old\n")).hasMessageContaining("column 3 \"age\"");
        assertRefused(loader, file("person.csv", "id,name,age:string\n4,Bob,7\n"))
                .hasMessageContaining("declared as long");
        assertRefused(loader, file("person.csv", "id,name,hat\n4,Bob,red\n")).hasMessageContaining("the key hat");
        assertRefused(loader, file("v.csv", "~id,~label,name:String[]\n4,person,a;b\n"))
                .hasMessageContaining("declared as single");
        assertRefused(loader, file("mother.csv", "from,to\n1,3\n")).hasMessageContaining("from person to cat");
        assertRefused(loader, file("mother.csv", "from,to\n1,2\n1,1\n")).hasMessageContaining("multiplicity");
        assertRefused(loader.with(LoadOption.ON_EXISTING, OnExisting.UPDATE), file("person.csv", "id,hat\n1,red\n"))
                .hasMessageContaining("the key hat");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void edgesAreHeldToTheirEndsOnEveryThread(int threads) {
        graph.schema().declare(LabelSchema.ofEdges("owns").joining("person", "cat"));

        LoadSummary summary = loader.with(LoadOption.THREADS, threads)
                .with(LoadOption.SKIP_BAD_ROWS, true)
                .load(
                        file("person.csv", "id\n1\n"),
                        file("cat.csv", "id\n2\n"),
                        file("owns.csv", "from,to\n1,2\n2,1\n1,2\n"));

        assertThat(List.of(summary.edges(), summary.badRows())).containsExactly(2L, 1L);
    }

    @Test
    void aStrictGraphTakesNoOtherLabel() {
        declarePeople();
        graph.schema().setStrict(true);
        Path people = file("person.csv", "id,name\n1,Ada\n");

        assertRefused(loader, file("cat.csv", "id\n1\n")).hasMessageContaining("label cat is not declared");
        assertRefused(loader, people, file("likes.csv", "from,to\n1,1\n"))
                .hasMessageContaining("label likes is not declared");
        assertThat(graph.schema().describe()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"schema", "strict", "ttl", "dropped key", "dropped label"})
    void givesWayToAChangeOfTheRules(String what) {
        declarePeople();
        Runnable change = switch (what) {
            case "schema" ->
                () -> graph.schema().declare(LabelSchema.ofVertices("person").with("name", Long.class));
            case "strict" -> () -> graph.schema().setStrict(true);
            case "ttl" -> () -> graph.schema().vertexLabel("person").setTtl(Ttl.afterLastWrite(HOUR));
            case "dropped key" -> () -> graph.schema().vertexLabel("person").dropKey("name");
            default -> () -> graph.schema().edgeLabel("mother").startDropping().await();
        };

        assertThatThrownBy(() -> whileAnotherThread(change).load(file("person.csv", "id,name\n1,Ada\n")))
                .isInstanceOf(ConflictException.class);
        assertThat(g.V().toList()).isEmpty();
    }

    @Test
    void loadedElementsExpireAlsoInIndexes() {
        graph.schema().vertexLabel("visit").setTtl(Ttl.after("at", HOUR));
        graph.schema().edgeLabel("saw").setTtl(Ttl.afterLastWrite(Duration.ofMinutes(10)));
        graph.schema().createIndex(Index.onVertices("visit", "page"));
        graph.schema().createIndex(Index.onEdges("saw", "n"));

        LoadSummary summary = loader.load(
                file("visit.csv", "id,page,at\n1,a," + (start - 4000) + "\n2,a," + start + "\n3,a,\n"),
                file("saw.csv", "from,to,n\n2,3,1\n1,3,1\n"));

        assertThat(summary.details()).containsEntry("rows past their label's TTL, which no query will see", 1L);
        assertThat(g.V().has("visit", "page", "a").id().toList()).containsExactlyInAnyOrder(2L, 3L);
        assertThat(g.E().has("saw", "n", 1).count().next()).isEqualTo(1);
        pass(Duration.ofMinutes(30));
        assertThat(g.E().has("saw", "n", P.gt(0)).count().next()).isZero();
        pass(Duration.ofHours(2));
        assertThat(g.V().has("visit", "page", "a").id().toList()).containsExactly(3L);
        assertRefused(loader, file("visit.csv", "id,at\n4,soon\n")).hasMessageContaining("its TTL counts from");
    }

    private void loadVisits(Loader with) {
        with.load(file("visit.csv", "id,token\n1,a\n2,b\n"), file("saw.csv", "id,from,to\ne,1,2\n"));
    }

    private void shortLivedVisits() {
        use(open(7));
        Internals.of(graph).engine().sweeper().stop();
        graph.schema().vertexLabel("visit").setTtl(Ttl.afterLastWrite(HOUR));
        graph.schema().createIndex(Index.onVertices("visit", "token").asUnique());
        loadVisits(loader);
    }

    @Test
    void takesTheIdsAndUniqueValuesOfWhatHasExpired() {
        shortLivedVisits();
        pass(Duration.ofHours(2));

        loader.load(file("visit.csv", "id,token\n1,c\n3,b\n"), file("saw.csv", "id,from,to\ne,3,1\n"));
        Internals.of(graph).engine().sweeper().sweepNow();
        g.tx().rollback();

        assertThat(g.V().has("visit", "token", "b").id().toList()).containsExactly(3L);
        assertThat(g.E("e").inV().values("token").toList()).containsExactly("c");
        assertThat(g.V(1).both().count().next()).isEqualTo(1);
        assertRefused(loader, file("saw.csv", "from,to\n1,2\n")).hasMessageContaining("matches no vertex");
    }

    @Test
    void aSweepOfWhatHadExpiredIsNoConflict() {
        shortLivedVisits();
        pass(Duration.ofHours(2));

        loadVisits(
                whileAnotherThread(() -> Internals.of(graph).engine().sweeper().sweepNow()));

        assertThat(g.V(1).out().values("token").toList()).containsExactly("b");
    }

    @Test
    void doesNotBringBackWhatExpiresWhileItIsUpdated() {
        shortLivedVisits();
        Loader late = whileAnotherThread(() -> pass(Duration.ofHours(2)));

        assertThatThrownBy(() -> loadVisits(late.with(LoadOption.ON_EXISTING, OnExisting.UPDATE)))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("expired");
        g.tx().rollback();
        assertThat(g.V().toList()).isEmpty();
    }

    @Test
    void theFeedTellsOfALoadInItsPlace() {
        graph.feed().enable(HOUR);
        g.addV().iterate();
        g.tx().commit();
        assertRefused(loader, file("person.csv", "id\n1\n1\n"));
        loader.load(file("person.csv", "id\n1\n2\n"));
        g.V(1).drop().iterate();
        g.tx().commit();

        assertThat(graph.feed().read(null, 10))
                .extracting(GraphChange::operation)
                .containsExactly(GraphChange.Operation.ADD, GraphChange.Operation.LOAD, GraphChange.Operation.DROP);
    }

    @ParameterizedTest
    @EnumSource
    void anExportHasNothingThatIsExpiredOrHidden(ExportFormat format) throws IOException {
        graph.schema().vertexLabel("visit").setTtl(Ttl.afterLastWrite(HOUR));
        loader.load(
                file("person.csv", "id,name,secretKey\n1,Ada,secret\n2,Eve,secret\n"),
                file("secretAgent.csv", "id\nsecret\n"),
                file("visit.csv", "id,secretPage\nsecretVisit,1\n"),
                file("knows.csv", "from,to,secretKey\n1,2,3\n1,secret,3\nsecretVisit,1,3\n"),
                file("secretlyLoves.csv", "from,to\n1,2\n"));
        pass(Duration.ofHours(2));
        graph.tx().restrict(new TestAccess(Set.of("secretAgent", "secretlyLoves"), Set.of("secretKey")));
        Path target = folder.resolve("out");

        ExportSummary summary = Exporter.of(graph).write(format, target);

        assertThat(List.of(summary.vertices(), summary.edges())).containsExactly(2L, 1L);
        try (Stream<Path> files = Files.walk(target)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(file.getFileName() + Files.readString(file, StandardCharsets.ISO_8859_1))
                        .doesNotContain("secret");
            }
        }
        assertThatThrownBy(() -> loader.load(target)).hasMessageContaining("unrestricted access");
        graph.tx().restrict(Access.UNRESTRICTED);
        use(open(1));
        loader.load(target);
        assertThat(g.V(1).out("knows").values().toList()).containsExactly("Eve");
    }
}
