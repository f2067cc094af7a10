package io.cairngraph.loader.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Index;
import io.cairngraph.loader.LoadFixture;
import io.cairngraph.loader.LoadSummary;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.TextType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlainCsvTest extends LoadFixture {
    @ParameterizedTest
    @CsvSource(textBlock = """
            1 -2, int
            1 3000000000, long
            9223372036854775807 -9223372036854775808, long
            1 9223372036854775808, string
            7 007, string
            1 +2, string
            1 -0, string
            1 2.50 1.5e-3, double
            0.1 0.10000000000000001 33.6366996765137, double
            0.5 9007199254740993, string
            0.12345678901234567890123, string
            12E3, string
            true FALSE, boolean
            true 1, string (line 3
            2020-01-02 2020-01-02T03:04:05+02:00, datetime
            01/02/2020, string
            """)
    void infersATypeOnlyWhereNothingIsLost(String cells, String type) {
        List<String> texts = List.of(cells.split(" "));
        StringBuilder rows = new StringBuilder("id,x\n");
        texts.forEach(text ->
                rows.append("v").append(rows.length()).append(',').append(text).append('\n'));

        LoadSummary summary = loader.load(file("t.csv", rows.toString()));

        assertThat(summary.toString()).contains("t.csv: x " + type);
        assertThat(g.V().values("x").toList())
                .containsExactlyInAnyOrderElementsOf(texts.stream()
                        .map(TextType.named(type.split(" ", -1)[0])::parse)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,age\n1,\"Zoë, \"\"Z\"\"\nB\",36",
                "\uFEFFid,name,age\r\n1,\"Zoë, \"\"Z\"\"\nB\",36\r\n",
                "ID;name;age\n\n;;\n1;\"Zoë, \"\"Z\"\"\nB\";36\n;;\n",
                "sep=|\nid|name|age\n1|\"Zoë, \"\"Z\"\"\nB\"|36\n",
                "# exported \"today\n\nid\tname\tage\t\n 1 \t\"Zoë, \"\"Z\"\"\nB\"\t 36\t\n",
                "\"id\",\"name\",\"age\"\r\"1\",\"Zoë, \"\"Z\"\"\nB\",\"36\",,\r"
            })
    void readsFilesAsPeopleSaveThem(String text) {
        loader.load(file("person.csv", text));

        assertThat(g.V().elementMap().toList())
                .containsExactly(Map.of(T.id, 1L, T.label, "person", "name", "Zoë, \"Z\"\nB", "age", 36));
    }

    @Test
    void aTabAtTheEdgeOfTheFirstRowStillSeparates() {
        assertRefused(loader, file("edges.tsv", "\t2\n2\t3\n")).hasMessageContaining("line 1");
    }

    @Test
    void mentionsIdsThatWereSavedAsDecimals() {
        assertThat(loader.load(file("edges.csv", "from,to\n1.0,2.0\n")).toString())
                .contains("have a decimal point");
    }

    @Test
    void pointsAtTheCellsThatMakeAColumnOrAnIdText() {
        LoadSummary summary = loader.load(file("t.csv", "id,name,price\n1,a,2.5\n2,b,n/a\nTotal,,2.5\n"));

        assertThat(summary.toString())
                .contains(
                        "name string (line 2 has \"a\"), price string (line 3 has \"n/a\")",
                        "such as \"Total\" on line 4");
    }

    @Test
    void namesTheLineThatIsInAnotherEncoding() {
        Path latin = file("p.csv", "id,name\n1,Al\n2,Zoë\n".getBytes(StandardCharsets.ISO_8859_1));

        assertRefused(loader, latin)
                .hasMessageContaining("line 3 is not valid UTF-8")
                .hasMessageContaining("--encoding");
        loader.withText(LoadOption.ENCODING, "windows-1252").load(latin);
        assertThat(g.V(2).values("name").next()).isEqualTo("Zoë");
    }

    @Test
    void readsGzipAndRefusesItCutShort() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream zip = new GZIPOutputStream(bytes)) {
            zip.write("1 2\n2 3\n".getBytes(StandardCharsets.UTF_8));
        }

        assertRefused(loader, file("cut.txt.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 6)))
                .hasMessageContaining("Cannot read");
        assertThat(loader.load(file("whole.txt.gz", bytes.toByteArray())).edges())
                .isEqualTo(2);
    }

    @Test
    void makesTheVerticesOfABareEdgeList() {
        LoadSummary summary =
                loader.load(file("votes.txt", "# Directed graph\n# From\tTo\n1  2 0.5\n% later\n2 007 1\n"));

        assertThat(summary.vertices()).isEqualTo(3);
        assertThat(g.V(1).out().out().id().toList()).containsExactly("007");
        assertThat(g.E().values("weight").toList()).containsExactlyInAnyOrder(0.5, 1.0);
    }

    @Test
    void givesTheSameGraphAndBadRowsOnAllCoresAsOnOne() throws IOException {
        Random random = new Random(7);
        StringBuilder rows = new StringBuilder("from,to,label,n:int\n");
        for (int i = 0; i < 30_000; i++) {
            String n = random.nextInt(3000) == 0 ? "bad" : String.valueOf(i);
            rows.append(random.nextInt(500) + ",v" + random.nextInt(1 + i / 20) + "," + (i % 7 == 0 ? "a" : "b") + ","
                    + n + "\n");
        }
        Path edges = file("edges.csv", rows.toString());
        List<List<?>> outcomes = new ArrayList<>();
        for (int threads : new int[] {4, 1}) {
            use(open(7));
            graph.schema().createIndex(Index.onEdges("a", "n"));
            graph.schema().createIndex(Index.onEdges("b", "~to", "n"));
            Path bad = folder.resolve("bad.jsonl");
            LoadSummary summary = loader.with(LoadOption.SKIP_BAD_ROWS, true)
                    .with(LoadOption.BAD_ROWS, bad)
                    .with(LoadOption.THREADS, threads)
                    .load(edges);
            assertThat(summary.edges() + summary.badRows()).isEqualTo(30_000);
            outcomes.add(List.of(
                    summary.details(),
                    Files.readString(bad),
                    g.V().outE()
                            .inV()
                            .path()
                            .by(T.id)
                            .by("n")
                            .map(Object::toString)
                            .toList()));
        }

        assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
    }

    @Test
    void readsAnAdjacencyListOnlyWhenTold() {
        Path list = file("graph", "1 2 3\n2 1\n4\n");

        assertRefused(loader, list).hasMessageContaining("--format adjacency-list");
        LoadSummary summary =
                loader.with(LoadOption.FORMAT, InputFormat.ADJACENCY_LIST).load(list);
        assertThat(summary.vertices()).isEqualTo(4);
        assertThat(g.V(1).out().id().toList()).containsExactly(2L, 3L);
    }

    @Test
    void takesColumnsLabelsAndTypesFromOptions() {
        loader.with(LoadOption.ID_COLUMN, "Code")
                .with(LoadOption.LABEL_COLUMN, "kind")
                .with(LoadOption.FROM_COLUMN, "origin")
                .with(LoadOption.TO_COLUMN, "destination")
                .with(LoadOption.EDGE_LABEL, "route")
                .withText(LoadOption.TYPES, "zip=string")
                .load(
                        file("a.csv", "code,kind,zip\nAUS,airport,78719\nJFK,hub,11430\n"),
                        file("b.csv", "origin,destination,miles:long\nAUS,JFK,1520\n"));

        assertThat(valuesOf("AUS")).isEqualTo(Map.of("code", "AUS", "zip", "78719"));
        assertThat(g.V().hasLabel("hub").inE("route").values("miles").toList()).containsExactly(1520L);
    }

    @Test
    void doesNotTakeAMistypedEndForANewVertexWhenThereIsAVertexFile() {
        Path people = file("person.csv", "id\n7\n");
        Path knows = file("knows.csv", "source,target\n7,007\n");

        assertRefused(loader, people, knows)
                .hasMessageContaining("line 2, column 2 \"target\": \"007\" matches no vertex");
        assertThat(loader.with(LoadOption.CREATE_MISSING_VERTICES, true)
                        .load(people, knows)
                        .vertices())
                .isEqualTo(2);
    }

    @Test
    void doubtsALabelColumnWhoseCaptionsComeLate() {
        Path nodes = file(
                "nodes.csv",
                "Id,Label\n"
                        + IntStream.range(0, 2001)
                                .mapToObj(i -> i + ",name" + (i < 1000 ? 0 : i))
                                .collect(Collectors.joining("\n")));

        assertRefused(loader, nodes).hasMessageContaining("over 1000 labels").hasMessageContaining("--vertex-label");
        loader.with(LoadOption.VERTEX_LABEL, "person").load(nodes);
        assertThat(valuesOf(7)).isEqualTo(Map.of("Label", "name0"));
    }

    @Test
    void refusesAnOptionThatNamesNoColumn() {
        assertRefused(loader.with(LoadOption.LABEL_COLUMN, "knid"), file("a.csv", "id,kind\n1,x\n"))
                .hasMessageContaining("\"knid\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            alice,bob/bob,eve        | --no-header
            #REF!,2/2,3              | "#REF!,2"
            id,name/1,Smith, Al      | line 2: the row has 3 cells where the header has 2
            id,name,age/1,Al         | line 2: the row has 2 cells
            id,name/1,"Al/2,Bo       | line 2 is not well-formed CSV
            id,name/1,"A"l           | line 2 is not well-formed CSV
            id,name,name/1,a,b       | "name" twice
            source,target,from,to/1,2,3,4 | --from-column
            '#,id,name/1,100,Al'     | line 1 looks like a header
            '# target source/1 2'    | line 1 looks like a header
            0 1 {}/1 2 {}            | data=False
            id,,x/1,a,b              | column 2: "a" is in a column that has no name
            id,name/1,a/id,name/2,b  | line 3: the row repeats the header
            """)
    void refusesWhatItWouldHaveToGuess(String lines, String message) {
        assertRefused(loader, file("x.csv", lines.replace('/', '\n'))).hasMessageContaining(message);
    }

    @Test
    void readsQuotesAsTextWhenTold() {
        Path titles = file("film.tsv", "id\ttitle\n1\t\"Weird\" Al\n2\t\"Heroes\"\n");
        assertRefused(loader, titles).hasMessageContaining("--quote none");
        loader.withText(LoadOption.QUOTE, "none").load(titles);
        loader.withText(LoadOption.QUOTE, "'").load(file("film.csv", "id;title\n3;'A, B, C; D'\n"));
        assertThat(g.V().values("title").toList()).containsExactly("\"Weird\" Al", "\"Heroes\"", "A, B, C; D");
    }

    @Test
    void appliesGivenTypesToIdsAndToNamesInAnotherSpelling() {
        loader.withText(LoadOption.TYPES, "id=string,zip_code=string").load(file("a.csv", "id,Zip Code\n1,78719\n"));
        assertThat(g.V().id().toList()).containsExactly("1");
        assertThat(valuesOf("1")).isEqualTo(Map.of("Zip Code", "78719"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"source,source_id,target_id\nweb,1,2", "id,source,destination\ne,1,2", "from,dst\n1,2"})
    void takesTheEndsFromColumnsThatBelongTogether(String text) {
        loader.load(file("edges.csv", text));
        assertThat(g.V(1).out().id().toList()).containsExactly(2L);
    }

    @Test
    void doesNotLoadEdgesAsVerticesWhenOnlyOneEndIsNamed() {
        assertRefused(loader.with(LoadOption.FROM_COLUMN, "buyer"), file("a.csv", "id,buyer,seller\n1,2,3\n"))
                .hasMessageContaining("--to-column");
    }

    @Test
    void doesNotTakeAPrefixedNameForNeo4jsLabel() {
        loader.load(file("term.csv", "id,rdfs:label,rdf:type\n1,Ada,Person\n"));
        assertThat(valuesOf(1)).isEqualTo(Map.of("rdfs:label", "Ada", "rdf:type", "Person"));
    }

    @Test
    void passesOverTheSizeLineOfAMatrixMarketFile() {
        file("in/graph.mtx", "%%MatrixMarket matrix coordinate pattern general\n% note\n3 3 2\n1 2\n2 3\n");
        assertThat(loader.load(folder.resolve("in")).edges()).isEqualTo(2);
    }

    @Test
    void saysWhatToDoWhereEachTableCountsItsIdsFromOne() {
        Path people = file("person.csv", "id\n1\n2\n");
        assertRefused(loader, people, file("city.csv", "id\n1\n")).hasMessageContaining("--suggest");
        Path knows = file("knows.csv", "id,from,to\n1,1,2\n");
        Path likes = file("likes.csv", "id,from,to\n1,2,1\n");
        assertRefused(loader, people, knows, likes).hasMessageContaining("--generate-ids");
        loader.with(LoadOption.GENERATE_IDS, true).load(people, knows, likes);
        assertThat(g.V(1).bothE().values("id").toList()).containsExactly(1, 1);
    }

    @Test
    void doesNotGuessWhetherAPointInAFileOfSemicolonsGroupsThousands() {
        LoadSummary summary = loader.load(file("t.csv", "id;stock;price\n1;36;1.250\n2;1.200;0.5\n"));
        assertThat(summary.toString()).contains("stock string (line 3 has \"1.200\"", "price double");
        assertThat(valuesOf(2)).isEqualTo(Map.of("stock", "1.200", "price", 0.5));
    }
}
