package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.Index;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.loader.input.LoadOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllOrNothingTest extends LoadFixture {
    private Path people;
    private Path knows;

    @BeforeEach
    void startWithData() {
        use(open(7));
        graph.schema().createIndex(Index.onVertices("person", "email").asUnique());
        graph.schema().createIndex(Index.onEdges("knows", "~to", "since"));
        g.addV("person")
                .property(T.id, 1)
                .property("email", "ada@x")
                .property("age", 36)
                .as("ada")
                .addV("person")
                .property(T.id, 2)
                .property("email", "bob@x")
                .addE("knows")
                .from("ada")
                .property(T.id, "k")
                .property("since", 1990)
                .property("how", "school")
                .iterate();
        g.tx().commit();
        people = file("person.csv", "id,email\n3,eve@x\n1,new@x\n");
        knows = file("knows.csv", "id,from,to,since\nk,1,2,2000\n,3,2,2001\n");
    }

    @Test
    void failsOnAnExistingIdByDefault() {
        assertRefused(loader, people, knows)
                .hasMessageContaining("person.csv line 3, column 1 \"id\"")
                .hasMessageContaining("--on-existing");
    }

    @Test
    void skipsExistingElementsButLinksToThem() {
        LoadSummary summary =
                loader.with(LoadOption.ON_EXISTING, OnExisting.SKIP).load(people, knows);

        assertThat(summary.details()).isEqualTo(Map.of("existing vertices skipped", 1L, "existing edges skipped", 1L));
        assertThat(g.V(1).values("email").next()).isEqualTo("ada@x");
        assertThat(g.V(2).inE().values("since").toList()).containsExactly(1990, 2001);
    }

    @Test
    void updatesOnlyTheKeysThatItGivesAndFreesTheirOldValues() {
        loader.with(LoadOption.ON_EXISTING, OnExisting.UPDATE)
                .load(people, knows, file("more/person.csv", "id,email\n4,ada@x\n"));

        assertThat(valuesOf(1)).isEqualTo(Map.of("email", "new@x", "age", 36));
        assertThat(g.V().has("person", "email", "ada@x").id().toList()).containsExactly(4L);
        assertThat(g.E("k").valueMap().next()).isEqualTo(Map.of("since", 2000, "how", "school"));
    }

    @Test
    void holdsRowsToUniqueIndexes() {
        assertRefused(loader, file("person.csv", "id,email\n3,bob@x\n"))
                .hasMessageContaining("column 2 \"email\": another person in the graph");
        assertRefused(loader, file("person.csv", "id,email\n3,a\n4,a\n"))
                .hasMessageContaining("line 3")
                .hasMessageContaining("in this load");
    }

    @Test
    void skipsBadRowsWithoutATraceAndWritesThemDown() throws IOException {
        Path report = folder.resolve("bad.jsonl");

        LoadSummary summary = loader.with(LoadOption.SKIP_BAD_ROWS, true)
                .with(LoadOption.BAD_ROWS, report)
                .load(
                        file("person.csv", "id,email,age:int\n3,bob@x,1\n4,\"a,b\",old\n3,eve@x,2\n"),
                        file("knows.csv", "from,to\n3,4\n3,1\n"));

        assertThat(List.of(summary.vertices(), summary.edges(), summary.badRows()))
                .containsExactly(1L, 1L, 3L);
        assertThat(g.V(3).values("email", "age").toList()).containsExactlyInAnyOrder("eve@x", 2);
        assertThat(Files.readAllLines(report))
                .hasSize(3)
                .element(1)
                .asString()
                .contains("\"line\":3", "is not a whole number", "\"row\":\"4,\\\"a,b\\\",old\"");
    }

    @Test
    void takesItsOwnExportBackWithGeneratedIds() {
        g.addV("thing").as("a").addE("self").to("a").iterate();
        g.tx().commit();
        List<String> before = contentOf(graph);
        Path export = folder.resolve("all.json");
        Exporter.of(graph).write(ExportFormat.GRAPHSON, export);

        loader.with(LoadOption.ON_EXISTING, OnExisting.UPDATE).load(export);
        assertThat(contentOf(graph)).isEqualTo(before);

        g.V().drop().iterate();
        g.tx().commit();
        loader.load(export);
        assertThat(contentOf(graph)).isEqualTo(before);
    }

    @Test
    void letsOtherWritesThroughWhileItRuns() {
        whileAnotherThread(() -> g.V(2).property("age", 50)
                        .addV("person")
                        .property("email", "zed@x")
                        .iterate())
                .load(file("person.csv", "id,email\n3,eve@x\n"), file("knows.csv", "from,to\n3,2\n"));

        assertThat(g.V(3).out().values("age").toList()).containsExactly(50);
        assertThat(g.V().count().next()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "unique value", "end", "updated vertex", "updated edge", "index", "another load"})
    void givesWayToAWriteThatTakesWhatItNeeds(String what) {
        Runnable write = switch (what) {
            case "id" -> () -> g.addV("other").property(T.id, 3).iterate();
            case "unique value" ->
                () -> g.addV("person").property("email", "eve@x").iterate();
            case "end" -> () -> g.V(2).drop().iterate();
            case "updated vertex" -> () -> g.V(1).property("age", 37).iterate();
            case "updated edge" -> () -> g.E("k").property("how", "work").iterate();
            case "index" -> () -> graph.schema().createIndex(Index.onVertices("person", "age"));
            default -> () -> loader.load(file("other.csv", "id\n3\n"));
        };
        Loader racing = whileAnotherThread(write).with(LoadOption.ON_EXISTING, OnExisting.UPDATE);

        assertThatThrownBy(() -> racing.load(people, knows))
                .isInstanceOf(ConflictException.class)
                .hasMessageStartingWith("Nothing was loaded");
        assertThat(g.V().has("email", "new@x").toList()).isEmpty();
    }

    @Test
    void failsATransactionThatBeganBeforeIt() {
        g.addV("person").property(T.id, 3).iterate();
        assertThatThrownBy(() -> loader.load(people)).hasMessageContaining("Commit or roll back");

        CompletableFuture.runAsync(() -> loader.load(file("person.csv", "id\n3\n")))
                .join();

        assertThatThrownBy(() -> g.tx().commit()).isInstanceOf(ConflictException.class);
    }

    @Test
    void leavesNothingBehindWhenKilled() throws Exception {
        Path data = folder.resolve("killed");
        StringBuilder edges = new StringBuilder();
        for (int i = 0; i < 100_000; i++) {
            edges.append(i % 1000).append(' ').append(i % 777).append('\n');
        }
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        DiesBeforeCommit.class.getName(),
                        data.toString(),
                        file("edges.txt", edges.toString()).toString())
                .start();
        assertThat(child.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(child.exitValue()).isEqualTo(DiesBeforeCommit.STATUS);

        try (CairnGraph reopened = CairnGraph.open(data);
                Stream<Path> files = Files.walk(data)) {
            assertThat(contentOf(reopened)).isEmpty();
            assertThat(files.map(Path::toString)).noneMatch(name -> name.contains("staged") || name.endsWith(".tmp"));
            assertThat(Loader.into(reopened).load(folder.resolve("edges.txt")).edges())
                    .isEqualTo(100_000);
        }
    }

    /** Halts, with no clean-up, when every file is written and none is ingested. */
    static final class DiesBeforeCommit {
        static final int STATUS = 42;

        public static void main(String[] arguments) {
            Loader.into(CairnGraph.open(Path.of(arguments[0])))
                    .reportingTo((fraction, activity) -> {
                        if (fraction == 1) {
                            Runtime.getRuntime().halt(STATUS);
                        }
                    })
                    .load(Path.of(arguments[1]));
        }
    }

    @Test
    void findsAnExistingElementWhoseIdIsSpeltAsInTheText() {
        g.addV("person")
                .property(T.id, "9")
                .addE("knows")
                .to(__.V(1))
                .property(T.id, 8)
                .iterate();
        g.tx().commit();
        Path neptune = file("v.csv", "~id,age:Int\n1,37\n");
        assertRefused(loader, neptune).hasMessageContaining("--on-existing");
        loader.with(LoadOption.ON_EXISTING, OnExisting.UPDATE)
                .load(neptune, file("person.csv", "id,age\n9,20\n"), file("e.csv", "~id,~from,~to,how\n8,9,1,work\n"));
        assertThat(g.V().id().toList()).containsExactlyInAnyOrder(1, 2, "9");
        assertThat(g.V().values("age").toList()).containsExactlyInAnyOrder(37, 20);
        assertThat(g.V("9").outE().values("how").toList()).containsExactly("work");
    }
}
