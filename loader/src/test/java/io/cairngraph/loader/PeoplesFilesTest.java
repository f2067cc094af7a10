package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.suggest.Suggestion;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files in the shapes that other programs write, loaded without a mapping. */
class PeoplesFilesTest extends LoadFixture {
    private Loader skipping() {
        return loader.with(LoadOption.SKIP_BAD_ROWS, true);
    }

    private List<String> edges() {
        return g.E().toList().stream()
                .map(edge -> edge.outVertex().id() + " " + edge.label() + " "
                        + edge.inVertex().id())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",source,target,weight\n0,Ann,Ben,1.5\n7,Ben,Cat,2.0\n",
                "\"\",\"from\",\"to\",\"weight\"\n\"1\",\"Ann\",\"Ben\",1.5\n\"2\",\"Ben\",\"Cat\",2\n"
            })
    void leavesOutTheRowNumbersOfPandasAndR(String text) {
        assertThat(loader.load(file("edges.csv", text)).toString())
                .contains("numbers its rows in column 1, which was left out");
        assertThat(g.E().valueMap().toList()).containsExactlyInAnyOrder(Map.of("weight", 1.5), Map.of("weight", 2.0));
    }

    @Test
    void keepsAnIndexOfPandasThatHoldsNames() {
        loader.load(file("t.csv", ",id,x\nAnn,1,2\n"));
        assertThat(valuesOf(1)).isEqualTo(Map.of("index", "Ann", "x", 2));
    }

    @Test
    void refusesTablesWhoseIdsCollideEvenWhenSkipping() {
        assertRefused(skipping(), file("items.csv", "id\n1\n2\n"), file("shelves.csv", "id\n2\n3\n"))
                .hasMessageContaining("--suggest")
                .hasMessageNotContaining("--skip-bad-rows");
    }

    @Test
    void neverEndsAnEdgeAtAnotherTableThanItsColumnNames() {
        Path items = file("items.csv", "itemID,title,shelfID\n1,Lamp,2\n2,Desk,1\n3,Rake,2\n");
        assertRefused(loader, items, file("shelves.csv", "shelfID,name\n1,Office\n2,Home\n"))
                .hasMessageContaining("--suggest");
        Loader asEdges = skipping().with(LoadOption.FROM_COLUMN, "itemID").with(LoadOption.TO_COLUMN, "shelfID");
        assertRefused(asEdges, items).hasMessageContaining("--suggest");
        loader.with(LoadOption.ID_COLUMN, "itemID").load(items);
        assertRefused(asEdges, file("on.csv", "itemID,shelfID\n3,1\n")).hasMessageContaining("\"shelfID\" is \"1\"");
    }

    @Test
    void stillJoinsOneTableWithItself() {
        loader.with(LoadOption.FROM_COLUMN, "staff_id")
                .with(LoadOption.TO_COLUMN, "boss_id")
                .load(file("staff.csv", "id\n1\n2\n3\n"), file("under.csv", "staff_id,boss_id\n1,2\n2,3\n"));
        assertThat(edges()).containsExactly("1 under 2", "2 under 3");
    }

    @Test
    void infersTypesInAHeaderThatOnlyAddsIdSpaces() {
        loader.load(
                file("items.csv", "id:ID(Item),price\n1,9.50\n2,120.00\n"),
                file("shelves.csv", "id:ID(Shelf),n:int,zip\n1,2,12345\n"));
        assertThat(g.V().has("price", P.gt(100)).id().toList()).containsExactly("Item:2");
        assertThat(valuesOf("Shelf:1")).isEqualTo(Map.of("id", "1", "n", 2L, "zip", "12345"));
    }

    @Test
    void takesWordsForNoValueOnlyWhereTheyCannotBeText() {
        Path staff = file("staff.csv", "id,left,bonus,country\n1,NULL,\\N,NA\n2,2021-03-04 00:00:00.000,250,DE\n");
        assertThat(loader.load(staff).toString()).contains("left datetime (NULL for no value)");
        assertThat(valuesOf(1)).isEqualTo(Map.of("country", "NA"));
        assertThat(valuesOf(2))
                .containsEntry("left", OffsetDateTime.parse("2021-03-04T00:00Z"))
                .containsEntry("bonus", 250);
        loader.with(LoadOption.NULLS, "-,none").load(file("more.csv", "id,n,name\n3,-,none\n4,5,Al\n"));
        assertThat(valuesOf(3)).isEmpty();
        assertThat(valuesOf(4)).containsEntry("n", 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 60})
    void keepsGephisCaptionsAsAProperty(int count) {
        String rows =
                IntStream.range(0, count).mapToObj(i -> i + ",Name " + i + "\n").collect(Collectors.joining());
        LoadSummary summary = loader.load(
                file("nodes.csv", "Id,Label\n" + rows),
                file("edges.csv", "Source,Target,Type,Weight\n0,1,Undirected,3\n"));
        assertThat(summary.vertexLabels()).isEqualTo(Map.of("vertex", (long) count));
        assertThat(valuesOf(1)).isEqualTo(Map.of("Label", "Name 1"));
    }

    static Stream<Arguments> apocExports() {
        String ann =
                "{\"type\":\"node\",\"id\":\"0\",\"labels\":[\"Singer\",\"Star\"],\"properties\":{\"name\":\"Ann\",\"sang\":[\"a\",\"b\"]}}";
        String larks = "{\"type\":\"node\",\"id\":\"1\",\"labels\":[\"Choir\"]}";
        String sings =
                "{\"id\":\"0\",\"type\":\"relationship\",\"label\":\"SINGS_IN\",\"properties\":{\"name\":7},\"start\":{\"id\":\"0\",\"labels\":[\"Singer\"]},\"end\":{\"id\":\"1\"}}";
        String rows =
                "\"0\",\":Singer:Star\",\"Ann\",\"[\"\"a\"\",\"\"b\"\"]\",,,,\n\"1\",\":Choir\",\"\",\"\",,,,\n,,,,\"0\",\"1\",\"SINGS_IN\",\"7\"\n";
        return Stream.of(
                Arguments.of("a.csv", "_id,_labels,name,sang,_start,_end,_type,name\n" + rows),
                Arguments.of("a.csv", "_id:id,_labels:label,name,sang,_start:id,_end:id,_type:label,name:int\n" + rows),
                Arguments.of("a.json", ann + "\n" + larks + "\n" + sings),
                Arguments.of("a.json", "[" + sings + "," + ann + "," + larks + "]"),
                Arguments.of("a.json", "{\"nodes\":[" + ann + "," + larks + "],\"rels\":[" + sings + "]}"),
                Arguments.of(
                        "a.json", "{\"nodes\":{\"0\":" + ann + ",\"1\":" + larks + "},\"rels\":{\"0\":" + sings + "}}"),
                Arguments.of("a.graphml", """
                        <graphml><key id="name" for="node" attr.name="name"/><key id="sang" for="node" attr.name="sang" attr.type="string" attr.list="string"/>
                        <key id="name" for="edge" attr.name="name" attr.type="int"/><graph>
                        <node id="n0" labels=":Singer:Star"><data key="labels">:Singer:Star</data><data key="name">Ann</data><data key="sang">["a","b"]</data></node>
                        <node id="n1" labels=":Choir"/><edge id="e0" source="n0" target="n1" label="SINGS_IN"><data key="label">SINGS_IN</data><data key="name">7</data></edge>
                        </graph></graphml>"""));
    }

    @ParameterizedTest
    @MethodSource("apocExports")
    void readsApocsExports(String name, String text) {
        loader.load(file(name, text));
        assertThat(g.V().hasLabel("Singer")
                        .has("labels", "Star")
                        .has("name", "Ann")
                        .values("sang")
                        .toList())
                .containsExactly(List.of("a", "b"));
        assertThat(g.V().hasLabel("Choir").inE("SINGS_IN").valueMap().toList()).containsExactly(Map.of("name", 7));
        assertThat(g.V().hasLabel("Choir").properties().toList()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'directed':true,'graph':{},'nodes':[{'id':'a','n':1},{'id':'b','n':2}],'links':[{'source':'a','target':'b','w':0.5}]}",
                "{'edges':[{'source':[0,1],'target':[1,1],'w':0.5}],'nodes':[{'id':[0,1],'n':1},{'id':[1,1],'n':2}]}",
                "{'nodes':[{'name':'a','n':1},{'name':'b','n':2}],'links':[{'source':0,'target':1,'w':0.5}]}",
                "{'nodes':[{'name':'a','n':1},{'name':'b','n':2}],'links':[{'source':'a','target':'b','w':0.5}]}",
                "{'nodes':[{'id':'a','n':1},{'id':'b','n':2}],'links':[{'source':0,'target':1,'w':0.5}]}",
                "{'nodes':[{'id':1,'n':2},{'id':0,'n':1}],'edges':[{'from':0,'to':1,'w':0.5}]}",
                "{'nodes':[{'id':'1','n':2},{'id':'0','n':1}],'edges':[{'from':0,'to':1,'w':0.5}]}",
                "{'nodes':[{'key':'a','attributes':{'n':1}},{'key':'b','attributes':{'n':2}}],'edges':[{'source':'a','target':'b','attributes':{'w':0.5}}]}",
                "{'elements':{'nodes':[{'data':{'id':'a','n':1}},{'data':{'id':'b','n':2}}],'edges':[{'data':{'source':'a','target':'b','w':0.5}}]}}"
            })
    void readsNodeLinkJson(String json) {
        assertThat(loader.load(file("g.json", json.replace('\'', '"'))).vertices())
                .isEqualTo(2);
        assertThat(g.V().has("n", 1).outE().has("w", 0.5).inV().values("n").toList())
                .containsExactly(2);
    }

    @Test
    void readsJsonLinesAsTables() {
        loader.load(
                file(
                        "person.jsonl",
                        "{\"id\":1,\"name\":\"Ann\"}\n\n{\"id\":\"b\",\"tags\":[1,\"x\"],\"name\":null,\"home\":{\"zip\":\"007\"}}\n"),
                file("knows.json", "[{\"from\":1,\"to\":\"b\",\"since\":3000000000}]"));
        assertThat(valuesOf("b")).isEqualTo(Map.of("tags", List.of(1, "x"), "home", Map.of("zip", "007")));
        assertThat(g.V(1).hasLabel("person").outE("knows").values("since").toList())
                .containsExactly(3_000_000_000L);
        assertRefused(loader, file("api.json", "{\"page\":[1],\"users\":[{\"id\":5}]}"))
                .hasMessageContaining("rows under \"users\"");
        assertRefused(loader, file("cut.jsonl", "{\"id\":5,\"x\":1}\n{\"id\":")).hasMessageContaining("line 2");
    }

    @Test
    void keepsWhatIsTypedOnYedsShapesAndKeysThatAreNotDeclared() {
        loader.load(file("plan.graphml", """
                <graphml xmlns:y="http://www.yworks.com/xml/graphml"><key for="node" id="d1" yfiles.type="nodegraphics"/><graph>
                <node id="n0"><data key="shoe">38</data><data key="d1"><y:ShapeNode><y:Fill/><y:NodeLabel>Kitchen<y:LabelModel>x</y:LabelModel></y:NodeLabel></y:ShapeNode></data></node>
                <edge source="n0" target="n0"><data key="d2"><y:PolyLineEdge><y:EdgeLabel>door</y:EdgeLabel></y:PolyLineEdge></data></edge>
                </graph></graphml>"""));
        assertThat(valuesOf("n0")).isEqualTo(Map.of("label", "Kitchen", "shoe", "38"));
        assertThat(g.E().values("label").toList()).containsExactly("door");
    }

    @Test
    void namesAHeaderThatServesNoFile() {
        file("in/people.csv", "pid:ID,:LABEL\n1,Person\n2,Person\n");
        Path header = file("in/rels_header.csv", ":START_ID,:END_ID,since:int,:TYPE\n");
        file("in/knows_part1.csv", "1,2,2019,KNOWS\n");
        assertRefused(loader, folder.resolve("in"))
                .hasMessageContainingAll("rels_header.csv", "rename it to knows_header.csv");
        assertThat(header.toFile()
                        .renameTo(header.resolveSibling("knows_header.csv").toFile()))
                .isTrue();
        loader.load(folder.resolve("in"));
        assertThat(g.E().hasLabel("KNOWS").valueMap().toList()).containsExactly(Map.of("since", 2019L));
    }

    @Test
    void readsTriplesByEveryAdvice() {
        String rows = "Ann,likes,Ben\nBen,likes,Cat\nAnn,teaches,Cat\n";
        assertRefused(loader, file("facts.csv", rows))
                .hasMessageContaining("--format triples")
                .hasMessageNotContaining("--no-header");
        for (Runnable load : List.<Runnable>of(
                () -> loader.with(LoadOption.FORMAT, InputFormat.TRIPLES).load(file("facts.csv", rows)),
                () -> loader.with(LoadOption.NO_HEADER, true).load(file("facts.csv", rows)),
                () -> loader.load(file("facts.csv", "subject,predicate,object\n" + rows)),
                () -> loader.load(Suggestion.forFiles(file("facts.csv", rows)).mapping()))) {
            use(open(1));
            load.run();
            assertThat(edges()).containsExactly("Ann likes Ben", "Ann teaches Cat", "Ben likes Cat");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            g.gml  | graph [ ]                      | GML
            g.txt  | Creator "x"/graph/[/ node      | GML
            g.gexf | <gexf>                         | GEXF
            g.xml  | <?xml version="1.0"?>/<gexf >  | GEXF
            g.net  | x                              | Pajek
            g      | *Vertices 2/1 "a"              | Pajek
            """)
    void namesAFormatThatItDoesNotRead(String name, String lines, String format) {
        assertRefused(loader.with(LoadOption.NO_HEADER, true), file(name, lines.replace('/', '\n')))
                .hasMessageContainingAll("is " + format, "GraphML");
    }

    @Test
    void followsNeo4jsManualOnValuesAndCompositeIds() {
        LoadSummary summary = loader.load(
                file(
                        "values.csv",
                        ":ID,seen:int,ok:boolean,loud:boolean,dirs:string[]\na,1700000000000,0,TRUE,C:\\a\\;D:\\b\n"),
                file("slots.csv", "shelf:ID(Slot),place:ID(Slot)\n1,12\n11,2\n"),
                file(
                        "slot_next_slot_0_0.csv",
                        ":START_ID(Slot),:START_ID(Slot),:END_ID(Slot),:END_ID(Slot)\n1,12,11,2\n"));
        assertThat(valuesOf("a"))
                .isEqualTo(Map.of(
                        "seen", 1_700_000_000_000L, "ok", false, "loud", false, "dirs", List.of("C:\\a\\", "D:\\b")));
        assertThat(summary.toString()).contains("\"TRUE\" under \"loud\" is false");
        assertThat(edges()).containsExactly("Slot:1:12 next Slot:11:2");
    }

    @Test
    void offersSkippingOnlyWhereItWouldLeaveSomething() {
        Path allBad = file("a.csv", "id,n:int\n1,x\n2,y\n");
        assertRefused(loader, allBad, file("good.csv", "id\n9\n"))
                .hasMessageContaining("all 2 rows")
                .hasMessageNotContaining("--skip-bad-rows");
        assertRefused(skipping(), allBad).hasMessageContaining("every row is bad");
        assertRefused(loader, file("b.csv", "id,n:int\n1,x\n2,3\n"))
                .hasMessageContainingAll("line 2", "--skip-bad-rows");
    }
}
