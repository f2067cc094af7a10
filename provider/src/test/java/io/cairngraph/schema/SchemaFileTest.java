package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.LabelSchema;
import io.cairngraph.PropertySchema;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.Ttl;
import io.cairngraph.WithGraph;
import io.cairngraph.codec.ValueType;
import io.cairngraph.structure.Internals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaFileTest extends WithGraph {
    private static final String FILE = """
            {
              "strict": true,
              "labels": [
                {"label": "person", "properties": [
                  {"key": "name", "type": "string", "required": true},
                  {"key": "nick", "type": "string", "cardinality": "set"},
                  {"key": "active", "type": "boolean", "default": true}]},
                {"label": "visit", "properties": [{"key": "at", "type": "datetime"}]},
                {"on": "edge", "label": "made", "multiplicity": "one2many", "ends": [{"from": "person", "to": "visit"}]}
              ],
              "ttls": [{"label": "visit", "key": "at", "seconds": 3600}],
              "indexes": [{"label": "person", "keys": ["name"], "unique": true}]
            }
            """;

    @Test
    void applyingAFileOrItsExportAgainChangesNothing(@TempDir(factory = Scratch.class) Path other) {
        assertThat(graph.schema().apply(FILE)).hasSize(6);
        reopen();
        long commit = Internals.of(graph).engine().catchUp();
        String exported =
                (String) g.call("cairn.schema.export").select("schema").next();

        assertThat(graph.schema().apply(FILE)).isEmpty();
        assertThat(g.call("cairn.schema.apply", Map.of("schema", exported)).next())
                .isEqualTo(Map.of("changes", List.of()));
        assertThat(Internals.of(graph).engine().catchUp()).isEqualTo(commit);
        try (CairnGraph copy = TestGraphs.open(other)) {
            copy.schema().apply(exported);
            assertThat(copy.schema().export()).isEqualTo(exported);
            assertThat(copy.schema().describe()).isEqualTo(graph.schema().describe());
        }
    }

    @Test
    void everyTypeAndEveryKindOfDefaultSurvivesTheFile() {
        LabelSchema schema = LabelSchema.ofVertices("all").with("untyped", Object.class);
        for (ValueType type : ValueType.values()) {
            schema = schema.with(type.title(), type.javaClass());
        }
        for (Object value : List.of(
                (byte) -1,
                (short) 2,
                3,
                Long.MAX_VALUE,
                0.1f,
                Float.MAX_VALUE,
                1e-300,
                100.0,
                BigInteger.TEN.pow(30),
                new BigDecimal("1.50"),
                new BigDecimal("1e3"),
                "a \"quoted\"\n\uD83D\uDE00",
                false,
                new UUID(1, 2),
                OffsetDateTime.parse("2020-01-01T12:00:00.5+02:00"),
                -0.0)) {
            schema = schema.with(
                    PropertySchema.of("default " + value, value.getClass()).withDefault(value));
        }
        graph.schema().declare(schema);

        List<String> changes = graph.schema().apply(graph.schema().export());

        assertThat(changes).isEmpty();
        assertThat(graph.schema().vertexLabel("all").declaration())
                .contains(schema.with(
                        PropertySchema.of("default -0.0", Double.class).withDefault(0.0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "indexs": []                                                       | has no parameter indexs
            "indexes": [{"label": "a", "keys": []}]                            | different keys
            "ttls": [{"label": "a"}]                                           | needs the parameter seconds
            "ttls": [{"label": "a", "seconds": 1}, {"label": "a", "seconds": 2}] | twice
            "indexes": [                                                       | not valid JSON at line 1
            """)
    void aMalformedFileChangesNothing(String rest, String message) {
        assertThatThrownBy(() -> graph.schema().apply("{\"labels\": [{\"label\": \"fine\"}], " + rest + "}"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
        assertThat(graph.schema().describe()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "properties": [{"key": "k", "type": "text"}]                  | must be one of any, boolean
            "properties": [{"key": "k", "type": "long", "default": 1.5}]  | its default 1.5 is no long
            "properties": [{"key": "k"}, {"key": "k"}]                    | declared twice
            "multiplicity": "simple"                                      | only an edge label
            "on": "edge", "properties": [{"key": "k", "cardinality": "set"}] | only a vertex's key
            """)
    void anImpossibleDeclarationIsRefused(String rest, String message) {
        assertThatThrownBy(() -> graph.schema().apply("{\"labels\": [{\"label\": \"a\", " + rest + "}]}"))
                .hasMessageContaining(message);
    }

    @Test
    void theDescriptionCountsWhatIsThereDeclaredOrNot() {
        graph.schema().createIndex(Index.onVertices("person", "age").named("byAge"));
        graph.schema().declare(LabelSchema.ofVertices("visit").with("at", Long.class));
        graph.schema().vertexLabel("visit").setTtl(Ttl.after("at", Duration.ofHours(1)));
        Vertex ada = graph.addVertex(T.label, "person", "age", 36);
        ada.addEdge("saw", graph.addVertex(T.label, "person", "age", "old"), "times", 2L);
        ada.addEdge("saw", graph.addVertex("visit"));
        ada.addEdge("saw", graph.addVertex(T.label, "visit", "at", 0));
        g.tx().commit();

        assertThat(g.call("cairn.schema").toList())
                .map(Object::toString)
                .containsExactly(
                        "{on=vertex, label=person, count=2, declared=false, strict=false,"
                                + " properties=[{key=age, types={integer=1, string=1}}], indexes=[byAge]}",
                        "{on=vertex, label=visit, count=1, declared=true, strict=false,"
                                + " properties=[{key=at, type=long, types={}}],"
                                + " ttl={seconds=3600, key=at, unit=seconds}, indexes=[]}",
                        "{on=edge, label=saw, count=2, declared=false, strict=false,"
                                + " properties=[{key=times, types={long=1}}],"
                                + " joins=[{from=person, to=person, count=1}, {from=person, to=visit, count=1}], indexes=[]}");
    }
}
