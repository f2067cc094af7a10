package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadOption;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONMapper;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONVersion;
import org.apache.tinkerpop.gremlin.structure.io.graphson.GraphSONWriter;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TypeInfo;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerIoRegistryV3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GraphSON and GraphML as other programs write them. */
class DocumentsTest extends LoadFixture {
    /** The files are what JanusGraph 1.1.0 wrote for a graph of two vertices. */
    @ParameterizedTest
    @ValueSource(strings = {"janusgraph-v2.json", "janusgraph-v3.json"})
    void readsAnExportFromJanusGraph(String name) {
        loader.load(Path.of("src/test/resources", name));

        assertThat(g.V(4120L).values("nick").toList()).containsExactly("countess", "countess");
        assertThat(g.V(4120L).properties("nick").values("since").toList()).containsExactly(1835);
        assertThat(g.V(4120L).values("skill").toList()).containsExactly("math", "poetry");
        assertThat(g.V().has("born", OffsetDateTime.parse("2001-09-09T01:46:40.123Z"))
                        .values("height")
                        .toList())
                .containsExactly(1.7f);
        assertThat(g.E("4qr-36g-fth-388").values("at").toList()).containsExactly("POINT (-0.12 51.5)");
        assertThat(g.E().count().next()).isEqualTo(2);
        assertThat(valuesOf(4184L))
                .containsAllEntriesOf(Map.of(
                        "line", "LINESTRING (0 51, 1 52)",
                        "box", "POLYGON ((-1 51, -1 52, 1 52, 1 51, -1 51))",
                        "points", "MULTIPOINT ((0 51), (1 52))",
                        "areas", "MULTIPOLYGON (((0 51, 1 51, 1 52, 0 51)), ((5 51, 6 51, 6 52, 5 51)))",
                        "mixed", "GEOMETRYCOLLECTION (POINT (0 51), LINESTRING (0 51, 1 52))"));
        assertThat(valuesOf(4184L).get("circle")).asString().startsWith("BUFFER (POINT (-0.12 51.5), 0.179864");
    }

    @ParameterizedTest
    @CsvSource({"V1_0, BOTH, false", "V2_0, OUT, true", "V3_0, IN, false"})
    void readsEachVersionOfGraphSonWithEitherDirection(GraphSONVersion version, Direction direction, boolean wrapped)
            throws IOException {
        Graph modern = TinkerFactory.createModern();
        GraphSONMapper mapper = GraphSONMapper.build()
                .version(version)
                .typeInfo(version == GraphSONVersion.V1_0 ? TypeInfo.NO_TYPES : TypeInfo.PARTIAL_TYPES)
                .create();
        Path path = folder.resolve("modern.json");
        try (OutputStream out = Files.newOutputStream(path)) {
            GraphSONWriter.build()
                    .mapper(mapper)
                    .wrapAdjacencyList(wrapped)
                    .create()
                    .writeVertices(out, modern.vertices(), direction);
        }

        loader.load(path);

        assertThat(contentOf(graph)).isEqualTo(contentOf(modern));
    }

    @Test
    void readsATinkerGraphWrittenAsOneObject() throws IOException {
        Graph crew = TinkerFactory.createTheCrew();
        String json = GraphSONMapper.build()
                .addRegistry(TinkerIoRegistryV3.instance())
                .create()
                .createMapper()
                .writeValueAsString(crew);

        loader.load(file("crew.json", json));

        assertThat(contentOf(graph)).isEqualTo(contentOf(crew));
    }

    @Test
    void reportsABadVertexOfGraphSonByItsLineAndCanSkipIt() {
        Path path = file("g.json", """
                {"outE":{"to":[{"inV":1}]},"id":1,"label":"a"}
                {"id":2,"label":"a","properties":{"p":[{"value":{"@type":"x:Thing","@value":1}}]}}
                """);

        assertRefused(loader, path)
                .hasMessageContaining("line 2, column 1: in the property \"p\", a value of the type \"x:Thing\"");
        assertThat(loader.with(LoadOption.SKIP_BAD_ROWS, true).load(path).badRows())
                .isEqualTo(1);
        assertThat(g.V().out("to").id().toList()).containsExactly(1);
    }

    @Test
    void refusesJsonThatIsCutShortOrIsSomethingElse() {
        assertRefused(loader, file("a.json", "{\"id\":1}\n{\"id\":2,\"lab")).hasMessageContaining("line 2");
        assertRefused(loader, file("b.json", "[1,2]")).hasMessageContaining("is not GraphSON");
        assertRefused(loader, file("c.json", "[".repeat(100_000))).hasMessageContaining("nesting");
    }

    @Test
    void readsGraphMlWithDefaultsNestedGraphsAndEdgesBeforeNodes() {
        LoadSummary summary = loader.load(file("g.graphml", """
                <?xml version="1.0" encoding="ISO-8859-1"?>
                <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
                  <key id="d0" for="node" attr.name="colour" attr.type="string"><default>grün</default></key>
                  <key id="d1" attr.name="seen" attr.type="boolean"/>
                  <key id="d2" for="node"/>
                  <graph edgedefault="undirected">
                    <edge source="a" target="a::b" label="HOLDS"><data key="d1"> 1 </data></edge>
                    <node id="a" labels=":Box:Gift"><data key="labels">:Box:Gift</data><data key="d2"><shape/></data>
                      <graph><node id="a::b"><data key="d0"><![CDATA[<red>]]></data></node></graph>
                    </node>
                  </graph>
                </graphml>
                """.getBytes(StandardCharsets.ISO_8859_1)));

        assertThat(g.V().hasLabel("Box")
                        .has("colour", "grün")
                        .outE("HOLDS")
                        .has("seen", true)
                        .inV()
                        .values("colour")
                        .toList())
                .containsExactly("<red>");
        assertThat(summary.toString()).contains("undirected", "Drawing details left out: 1");
    }

    @Test
    void resolvesNoEntities() {
        Path secret = file("secret.txt", "private");
        Path document = file(
                "g.graphml",
                "<!DOCTYPE graphml [<!ENTITY x SYSTEM '" + secret.toUri() + "'>]>"
                        + "<graphml><key id='k'/><graph><node id='a'><data key='k'>&x;</data></node></graph></graphml>");

        assertRefused(loader, document)
                .hasMessageContaining("Undeclared general entity")
                .hasMessageNotContaining("private");
    }

    @Test
    void reportsABadNodeOfGraphMlByItsLine() {
        assertRefused(
                        loader,
                        file(
                                "g.xml",
                                "<graphml><key id='n' attr.type='int'/><graph>\n<node id='a'><data key='n'>x</data></node></graph></graphml>"))
                .hasMessageContaining("line 2, column 1: in the property \"n\", \"x\" is not a whole number");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{"id":1,"name":"Al"}]                                        | "name"
            {"nodes":[{"id":1}],"edges":[{"id":2,"source":1,"target":1}]} | "nodes"
            {"id":1,"edges":[]}                                           | "id"
            {"id":1,"outE":{"to":[{"inV":1,"weight":2}]}}                 | "weight"
            """)
    void dropsNothingOfJsonThatOnlyLooksLikeGraphSon(String json, String member) {
        assertRefused(loader.with(LoadOption.FORMAT, InputFormat.GRAPHSON), file("a.json", json))
                .hasMessageContainingAll("is not GraphSON", member);
    }

    @Test
    void takesTheRepeatedEdgeIdsOfANetworkXMultigraphAsValues() {
        Path path = file("g.graphml", """
                <graphml><graph><node id="a"/><node id="b"/>
                <edge source="a" target="b" id="0"/><edge source="b" target="a" id="0"/></graph></graphml>
                """);
        assertThat(loader.load(path).toString()).contains("ids of edges repeat");
        assertThat(g.V("a").bothE().values("id").toList()).containsExactly("0", "0");
    }
}
