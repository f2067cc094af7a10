package io.cairngraph.search;

import static org.apache.tinkerpop.gremlin.process.traversal.TextP.containing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import io.cairngraph.TestAccess;
import io.cairngraph.Ttl;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.loader.Loader;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How search indexes meet the rest of the graph: definitions, loads, TTL, roles and memory. */
class SchemaTest extends WithGraph {
    private static final Index TEXT = Index.onVertices("doc", "text").asText().named("texts");

    @Test
    void definitionsAreListedExportedAndApplied() {
        add(1, "text", "one");
        graph.tx().commit();
        graph.schema().createIndex(Index.onVertices("doc", "text"));
        graph.schema().createIndex(Index.onVertices("doc", "text").asText("english"));
        graph.schema().createIndex(Index.onEdges("link", "v").asVector(4, "dot"));
        assertThat(run("g.call('cairn.index.list').skip(1).limit(1)"))
                .singleElement()
                .hasToString("{name=text:doc(text), on=vertex, label=doc, keys=[text], type=text, analyzer=english,"
                        + " substrings=true, state=ready, entries=1}");
        assertThat(graph.schema().apply(graph.schema().export())).isEmpty();
        try (CairnGraph other = open(folder.resolve("other"))) {
            assertThat(other.schema().apply(graph.schema().export())).hasSize(3);
            assertThat(other.schema().indexes()).isEqualTo(graph.schema().indexes());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type:'fulltext', keys:['a']                    | one of ordered, text, geo, vector
            type:'text', keys:['a'], analyzer:'klingon'    | one of arabic, chinese
            type:'text', keys:['a'], unique:true           | cannot be unique
            type:'text', keys:['a'], dimensions:3          | has no parameter dimensions
            type:'text', keys:['~from'], on:'edge'         | Cannot index "~from"
            type:'text', keys:['a'], name:'texts'          | already exists
            type:'geo', keys:['a','b']                     | has one key
            type:'vector', keys:['a']                      | needs the parameter dimensions
            type:'vector', keys:['a'], dimensions:5000     | from 1 to 4096
            keys:['a'], metric:'dot'                       | ordered index takes no options
            """)
    void refusesBadDefinitions(String parameters, String cause) {
        graph.schema().createIndex(TEXT);
        assertThatThrownBy(() -> run("g.call('cairn.index.create', [label:'doc', " + parameters + "])"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
        assertThat(graph.schema().indexes()).hasSize(1);
    }

    @Test
    void aStoredBadValueIsNamedAndLeavesNoIndex() {
        add("lost", "place", "nowhere");
        graph.tx().commit();
        assertThatThrownBy(() -> graph.schema()
                        .createIndex(Index.onVertices("doc", "place").asGeo()))
                .isInstanceOf(ConstraintException.class)
                .hasMessageContaining("cannot take the value of the vertex lost: it is not WKT");
        assertThat(graph.schema().indexes()).isEmpty();
    }

    @Test
    void aTransactionOlderThanTheIndexUsesItAndIsHeldToIt() {
        add(1, "text", "early", "place", "nowhere");
        graph.schema().createIndex(TEXT);
        graph.schema().createIndex(Index.onVertices("doc", "place").asGeo());
        assertThat(ids(Search.text("texts", "early").in(graph))).containsExactly(1);
        assertThatThrownBy(graph.tx()::commit).isInstanceOf(ConstraintException.class);
    }

    @Test
    void aStockPredicateScansWhereTheIndexWouldHaveToBeLaidOverWhole() {
        graph.schema().createIndex(TEXT);
        add(1, "text", "early");
        graph.tx().commit();
        try (CairnGraph older = graph.tx().createThreadedTx()) {
            graph.jobs().startClearing().await();
            graph.verify();
            GraphTraversalSource before = older.traversal();
            assertThat(before.V().has("text", containing("arl")).explain().toString())
                    .doesNotContain("substrings");
            assertThat(before.V().has("text", containing("arl")).id().toList()).containsExactly(1);
            assertThat(ids(Search.text("texts", "early").in(older))).containsExactly(1);
        }
    }

    @Test
    void followsRenamesAndKeepsItsKey() {
        add(1, "text", "one");
        graph.tx().commit();
        graph.schema().createIndex(Index.onVertices("doc", "text").asText());
        graph.schema().renameKey("text", "body");
        graph.schema().vertexLabel("doc").renameTo("page");
        assertThat(ids(Search.text("text:page(body)", "body:one").syntax(true).in(graph)))
                .containsExactly(1);
        assertThatThrownBy(() -> graph.schema().vertexLabel("page").dropKey("body"))
                .hasMessageContaining("Drop that first");
    }

    @Test
    void aLoadIsIndexedOrRefused() throws IOException {
        graph.schema().createIndex(Index.onVertices("doc", "place").asGeo().named("places"));
        Path bad = Files.writeString(
                folder.resolve("bad.csv"), "~id,~label,place:String\na,doc,POINT(1 2)\nb,doc,POINT(1)\n");
        assertThatThrownBy(() -> Loader.into(graph).load(bad))
                .hasMessageContaining("line 3")
                .hasMessageContaining("it is not WKT");
        assertThat(Search.geo("places").near(0, 0).in(graph)).isEmpty();

        Path many = Files.writeString(
                folder.resolve("many.csv"),
                IntStream.range(0, 21_000)
                        .mapToObj(i -> "p" + i + ",doc,POINT(" + i / 1000.0 + " 0)\n")
                        .collect(Collectors.joining("", "~id,~label,place:String\n", "")));
        Loader.into(graph).load(many);
        assertThat(ids(Search.geo("places").near(7.0001, 0).limit(2).in(graph))).containsExactly("p7000", "p7001");
    }

    @Test
    void whatHasExpiredIsNotFoundAndTakesNoPlace() {
        AtomicLong seconds =
                new AtomicLong(Instant.parse("2200-01-01T00:00:00Z").getEpochSecond());
        Internals.of(graph).engine().sweeper().stop();
        Internals.of(graph).engine().clock().follow(() -> Instant.ofEpochSecond(seconds.get()));
        Model.createIndexes(graph);
        graph.schema().vertexLabel("doc").setTtl(Ttl.afterLastWrite(Duration.ofSeconds(10)));
        graph.schema().edgeLabel("link").setTtl(Ttl.afterLastWrite(Duration.ofSeconds(7)));
        Model model = new Model(7);
        for (int round = 0; round < 6; round++) {
            model.write(graph, 200);
            graph.tx().commit();
            seconds.addAndGet(4);
            model.check(graph);
            graph.tx().rollback();
        }
        seconds.addAndGet(100);
        model.check(graph);
        graph.jobs().startSweeping().await();
        graph.verify();
        assertThat(run("g.call('cairn.stats').select('indexes').unfold().select('entries')"))
                .containsOnly(0L);
    }

    @Test
    void aRoleFindsOnlyWhatItSees() {
        graph.schema().createIndex(TEXT);
        graph.schema()
                .createIndex(Index.onVertices("doc", "text", "secret").asText().named("secrets"));
        graph.schema().createIndex(Index.onEdges("link", "text").asText().named("links"));
        Vertex open = add(1, "text", "word", "secret", "word");
        open.addEdge("link", graph.addVertex("hidden"), T.id, "hidden", "text", "word word");
        open.addEdge("link", open, T.id, "shown", "text", "word and more");
        graph.tx().commit();
        graph.tx().restrict(new TestAccess(Set.of("hidden"), Set.of("secret")));
        assertThat(ids(Search.text("texts", "word").in(graph))).containsExactly(1);
        assertThat(ids(Search.text("links", "word").limit(1).in(graph))).containsExactly("shown");
        assertThat(g.E().has("text", containing("word")).id().toList()).containsExactly("shown");
        assertThatThrownBy(() -> Search.text("secrets", "word").in(graph))
                .hasMessage("This graph has no index secrets. Its text indexes are [texts, links].");
        assertThat(g.V().has("secret", containing("word")).toList()).isEmpty();
    }

    @Test
    void givesBackTheMemoryThatItTakes() {
        graph.schema().createIndex(TEXT);
        Memory memory = Internals.of(graph).engine().memory();
        for (int i = 0; i < 3000; i++) {
            add(i, "text", "word " + i);
        }
        assertThat(Search.text("texts", "word").in(graph)).hasSize(10);
        assertThat(memory.reserve(memory.reservable())).isNull();
        graph.tx().commit();
        graph.verify();
        try (Memory.Reservation all = memory.reserve(memory.reservable())) {
            assertThat(all).isNotNull();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text   | query:'word'
            place  | near:[0, 0]
            vector | vector:[0, 0, 0]
            """)
    void partitionsAndSubgraphsApplyBeforeTheLimit(String key, String parameters) {
        Model.createIndexes(graph);
        Vertex outside = add("outside", "tenant", "other");
        for (int id = 0; id < 1200; id++) {
            Object[] values = {
                "tenant",
                id % 100 == 99 ? "ours" : "other",
                "text",
                "word" + " more".repeat(id / 100),
                "place",
                "POINT(" + id / 100.0 + " 0)",
                "vector",
                List.of(id, 0, 0)
            };
            Vertex vertex = add(id, values);
            ElementHelper.attachProperties(vertex.addEdge("link", id == 99 ? outside : vertex, T.id, id), values);
        }
        graph.tx().commit();
        String partition = "g.withStrategies(new PartitionStrategy(partitionKey:'tenant', readPartitions:['ours']))";
        String subgraph = "g.withStrategies(new SubgraphStrategy(vertices:__.has('tenant','ours')))";
        String search = ".call('cairn.search." + key.replace("place", "geo") + "', [index:'%s-" + key + "', limit:2, "
                + parameters + "]).select('element').id()";

        assertThat(run(partition + search.formatted("doc"))).containsExactly(99, 199);
        assertThat(run(partition + search.formatted("link"))).containsExactly(99, 199);
        assertThat(run(subgraph + search.formatted("doc"))).containsExactly(99, 199);
        assertThat(run(subgraph + search.formatted("link"))).containsExactly(199, 299);
        String loose = subgraph.replace("vertices:", "checkAdjacentVertices:false, vertices:");
        assertThat(run(loose + search.formatted("link"))).containsExactly(0, 1);
        assertThat(run(partition + ".inject(1).local(__"
                        + search.replace("limit:", "each:true, limit:").formatted("doc") + ")"))
                .containsExactly(99, 199);
    }
}
