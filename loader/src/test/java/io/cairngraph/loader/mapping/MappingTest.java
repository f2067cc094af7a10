package io.cairngraph.loader.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Index;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.loader.LoadFixture;
import io.cairngraph.loader.LoadSummary;
import io.cairngraph.loader.Loader;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest extends LoadFixture {
    private static final String SHOP = """
            nulls: NULL
            tables:
              item:
                files: items.csv
                vertex: {id: no}
                edges: {label: on, to: {table: shelf, column: shelf}}
              shelf:
                files: shelves.csv
                vertex: {label: Shelf, id: no}
            indexes: {label: item, keys: no, unique: true}
            """;

    private Mapping mapping(String yaml) {
        return Mapping.read(file("mapping.yaml", yaml));
    }

    private Mapping shop(String items) {
        file("items.csv", "no,title,shelf\n" + items);
        file("shelves.csv", "no\n1\n2\n");
        return mapping(SHOP);
    }

    @Test
    void keepsTheIdsOfEachTableApart() {
        LoadSummary summary = loader.load(shop("1,Lamp,2\n2,Desk,NULL\n"));
        assertThat(g.V("item:1").out("on").hasLabel("Shelf").id().toList()).containsExactly("shelf:2");
        assertThat(valuesOf("item:1")).isEqualTo(Map.of("no", 1, "title", "Lamp"));
        assertThat(summary.toString()).contains("Vertices: Shelf 2, item 2", "Edges: on 1");
        assertThat(graph.schema().indexes()).extracting(Index::unique).containsExactly(true);
    }

    @Test
    void leavesNothingOfALoadThatFailsNotEvenItsIndexes() {
        assertThatThrownBy(() -> loader.load(shop("1,Lamp,2\n3,Desk,3\n")))
                .hasMessageContaining("items.csv line 3, column 3 \"shelf\": \"3\" is no id of the table shelf");
        assertThat(contentOf(graph)).isEmpty();
        assertThat(graph.schema().indexes()).isEmpty();
    }

    @Test
    void offersNoSkippingWhereOneOfARowsEdgesIsAlwaysBad() {
        Mapping twoEdges = mapping(SHOP.replace(
                "{label: on, to: {table: shelf, column: shelf}}",
                "[{to: {table: shelf, column: shelf}}, {to: {table: shelf, column: title}}]"));
        shop("1,Lamp,2\n2,Desk,1\n");
        assertThatThrownBy(() -> loader.load(twoEdges))
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("--skip-bad-rows");
        shop("1,Lamp,2\n2,2,1\n");
        assertThatThrownBy(() -> loader.load(twoEdges)).hasMessageContainingAll("line 2", "--skip-bad-rows");
    }

    @Test
    void aRowThatIsSkippedGivesNoEdges() {
        LoadSummary summary =
                loader.with(LoadOption.SKIP_BAD_ROWS, true).load(shop("1,Lamp,2\n1,Twin,1\n9\n2,Desk,1\n"));
        assertThat(summary.badRows()).isEqualTo(2);
        loader.with(LoadOption.ON_EXISTING, OnExisting.SKIP).load(shop("1,Lamp,2\n3,Rake,2\n"));
        assertThat(g.V().out().path().by(T.id).map(Object::toString).toList())
                .containsExactlyInAnyOrder("path[item:1, shelf:2]", "path[item:2, shelf:1]", "path[item:3, shelf:2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fail", "skip", "create"})
    void givesTheSameGraphOnAllCoresAsOnOne(String missing) {
        Random random = new Random(3);
        file("a.csv", "id\n" + IntStream.range(0, 300).mapToObj(i -> i + "\n").collect(Collectors.joining()));
        file(
                "e.csv",
                "x,y,n\n"
                        + IntStream.range(0, 9000)
                                .mapToObj(i -> random.nextInt(302) + "," + random.nextInt(50) + ","
                                        + (i % 9 == 0 ? "-" : i) + "\n")
                                .collect(Collectors.joining()));
        Mapping mapping = mapping("""
                nulls: "-"
                tables:
                  a: {files: a.csv, vertex: {id: id}}
                  b: {files: a.csv, vertex: {id: id}}
                  e: {files: e.csv, edges: {from: {table: a, column: x}, to: {table: b, column: y}, missing: %s}}
                """.formatted(missing));
        List<List<?>> outcomes = new ArrayList<>();
        for (int threads : new int[] {4, 1}) {
            use(open(1));
            LoadSummary summary = loader.with(LoadOption.THREADS, threads)
                    .with(LoadOption.SKIP_BAD_ROWS, true)
                    .load(mapping);
            assertThat(summary.details()).hasSize(1);
            outcomes.add(List.of(
                    summary.details(),
                    summary.edgeLabels(),
                    g.E().toStream()
                            .map(edge -> edge.outVertex() + " " + edge.inVertex() + edge.property("n"))
                            .sorted()
                            .toList()));
        }
        assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
    }

    @Test
    void updatesARowsEdgesOnlyIfTheyHaveIds() {
        Loader updating = loader.with(LoadOption.ON_EXISTING, OnExisting.UPDATE);
        Mapping withoutIds = shop("1,Lamp,2\n");
        Mapping withIds = mapping(SHOP.replace("label: on,", "label: on, id: no,"));
        updating.load(withIds);
        updating.load(withIds);
        assertThatThrownBy(() -> updating.load(withoutIds)).hasMessageContaining("a second time");
        assertThat(g.E().id().toList()).containsExactly("item:on:1");
        assertThat(valuesOf("item:1")).containsEntry("no", 1);
    }

    @Test
    void readsColumnsAsTheyAreWritten() {
        file("t.csv", "1;31.12.2024 23:59;1.234,5;1700000000.5;a|b|a;1, 2;secret;-;[1]\n".replace("1, 2", "\"1, 2\""));
        LoadSummary summary = loader.load(mapping("""
                tables:
                  t:
                    files: t.csv
                    header: false
                    delimiter: ";"
                    timeZone: Europe/Berlin
                    vertex: {id: 1, prefix: ""}
                    columns:
                      2: {name: seen, pattern: "dd.MM.yyyy HH:mm"}
                      3: {name: price, type: bigdecimal, decimal: comma}
                      4: {name: at, epoch: seconds}
                      5: {name: tags, split: "|", as: values}
                      $6: {name: sizes, type: int, split: ","}
                      7: drop
                      8: {name: gone, type: int, nulls: ["-"]}
                      9: {name: doc, type: json}
                """));
        assertThat(g.V(1).valueMap().next())
                .isEqualTo(Map.of(
                        "seen", List.of(OffsetDateTime.parse("2024-12-31T23:59+01:00")),
                        "price", List.of(new BigDecimal("1234.5")),
                        "at", List.of(OffsetDateTime.parse("2023-11-14T22:13:20.5Z")),
                        "tags", List.of("a", "b", "a"),
                        "sizes", List.of(List.of(1, 2)),
                        "doc", List.of(List.of(1))));
        assertThat(summary.toString()).contains("left out: $7");
    }

    @Test
    void joinsCompositeKeysAndLinksRowsThatHaveNone() {
        file("slots/part-1.csv", "a,b\nx:y,z\n");
        file("slots/part-2.csv", "a,b\nx,y:z\n");
        file("visits.csv", "a,b,who,minutes,note\nx,y:z,Ann,5,late\nx,y:z,Bob,6,\nq,q,Ann,7,\n");
        LoadSummary summary = loader.load(mapping("""
                tables:
                  slot: {files: "slots/*.csv", vertex: {id: [a, b]}}
                  person: {vertex: {}}
                  visit:
                    files: visits.csv
                    vertex: {}
                    edges:
                      - {label: at, to: {table: slot, column: [a, b]}, missing: skip, properties: [minutes]}
                      - {label: made, from: {table: person, column: who}}
                """));
        assertThat(summary.vertexLabels()).isEqualTo(Map.of("slot", 2L, "person", 2L, "visit", 3L));
        assertThat(g.V("person:Ann")
                        .out("made")
                        .has("note", "late")
                        .outE("at")
                        .has("minutes", 5)
                        .inV()
                        .values("a")
                        .toList())
                .containsExactly("x");
        assertThat(summary.toString()).contains("since slot has no such id: 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            vertex: {id: no}      | vertex: {id: nr}                     | tables.item.vertex.id names "nr", but the columns of
            vertex: {id: no}      | vertx: {id: no}                      | has "vertx", which is none of
            vertex: {id: no}      | vertex: {id: no, id: no}             | "id" twice, again on line 5
            table: shelf          | table: "?"                           | must be one of the tables with a vertex: item, shelf
            column: shelf         | column: [shelf, no]                  | as many columns
            items.csv             | itms.csv                             | names "itms.csv", which is not in
            nulls: NULL           | nulls: [                             | not YAML
            nulls: NULL           | nulls: &a [*a]                       | 12 levels
            nulls: NULL           | database: {url: "jdbc:x?password=a"} | CAIRN_JDBC_PASSWORD
            keys: no              | keys: []                             | cannot be built
            """)
    void saysWhereAMappingIsWrong(String right, String wrong, String message) {
        shop("1,Lamp,2\n");
        assertThatThrownBy(() -> loader.load(mapping(SHOP.replace(right, wrong))))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aCallReadsOnlyTheFilesThatItIsGiven() {
        shop("1,Lamp,2\n");
        List<String> files = List.of(folder.resolve("items.csv").toString());
        for (String name : List.of("shelves.csv", folder.resolve("shelves.csv").toString(), "../*/shelves.csv")) {
            String yaml = "folder: " + folder + "\n" + SHOP.replace("shelves.csv", name);
            assertThatThrownBy(() -> g.call("cairn.load", Map.of("files", files, "mapping", yaml))
                            .iterate())
                    .hasMessageContaining("not among the files");
        }
    }

    @Test
    void suggestsAndLoadsAsAJobThroughCalls() {
        file("in/items.csv", "itemID,shelfID\n1,2\n2,1\n");
        file("in/shelves.csv", "shelfID\n1\n2\n");
        String files = folder.resolve("in").toString();
        Map<?, ?> suggestion =
                (Map<?, ?>) g.call("cairn.load.suggest", Map.of("files", files)).next();
        assertThat(suggestion.toString()).contains("sample=[[1, 2], [2, 1]]").doesNotContain(files);
        Object id = g.call("cairn.load", Map.of("files", files, "mapping", suggestion.get("mapping"), "wait", false))
                .select("id")
                .next();
        assertThat(g.call("cairn.job.wait", Map.of("id", id))
                        .select("result")
                        .select("edgeLabels")
                        .next())
                .isEqualTo(Map.of("shelf", 2L));
    }
}
