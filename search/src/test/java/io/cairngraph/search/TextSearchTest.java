package io.cairngraph.search;

import static org.apache.tinkerpop.gremlin.process.traversal.TextP.containing;
import static org.apache.tinkerpop.gremlin.process.traversal.TextP.endingWith;
import static org.apache.tinkerpop.gremlin.process.traversal.TextP.startingWith;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.has;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Index;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextSearchTest extends WithGraph {
    @BeforeEach
    void fill() {
        add(1, "title", "Graph databases", "body", "A graph database stores a graph. Zürich has one.");
        add(2, "title", "Cooking", "body", "The database of graph paper and many other long forgotten things");
        add(3, "title", "C++ (AND more)", "body", 42);
        add(4, "title", List.of("red graph", "database blue"));
        graph.tx().commit();
        run("g.call('cairn.index.create', [type:'text', label:'doc', keys:['title','body'], name:'docs'])");
    }

    private List<Object> find(String parameters) {
        return run("g.call('cairn.search.text', [index:'docs', " + parameters + "]).select('element').id()");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            query:'GRAPH database'                            | 1 2 4
            query:'zurich'                                    | 1
            query:'cooking paper', match:'all'                | 2
            query:'cooking zurich', match:'all'               |
            query:'graph database', match:'phrase'            | 1
            query:'database graph', match:'phrase', slop:1    | 2
            query:'graph cook', match:'all', prefix:true      | 2
            query:'cook graph', match:'all', prefix:true      |
            query:'cokoing', fuzzy:1                          | 2
            query:'cokin', fuzzy:1                            |
            query:'cokin', fuzzy:2                            | 2
            query:'c++ (AND', match:'all'                     | 3
            query:'title:* -"'                                |
            query:''                                          |
            query:'42'                                        |
            query:'graph -zurich', syntax:true                | 2 4
            query:'title:graph', syntax:true                  | 1 4
            query:'"graph paper" OR more', syntax:true        | 2 3
            query:'"database graph"~1', syntax:true           | 2
            query:'cooking paper', syntax:true, match:'all'   | 2
            query:'ZÜR* cokoing~1', syntax:true               | 1 2
            query:'*ott?n /bl[u]e/', syntax:true              | 2 4
            query:'title:[r TO s]', syntax:true               | 4
            """)
    void finds(String parameters, String expected) {
        List<Integer> ids = expected == null
                ? List.of()
                : Stream.of(expected.split(" ", -1)).map(Integer::valueOf).toList();
        assertThat(find(parameters)).containsExactlyInAnyOrderElementsOf(ids);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            query:'graph AND (', syntax:true        | not in Lucene's syntax: Encountered "<EOF>" at line 1, column 11
            query:'"open', syntax:true              | not in Lucene's syntax: Lexical error
            query:'colour:red', syntax:true         | names the key colour, but the index has only title, body
            query:'/[a/', syntax:true               | expected ']'
            query:'/.*a.{40}/', syntax:true         | too complex
            query:'a', fuzzy:3                      | fuzzy must be from 0 to 2
            query:'a', match:'phrase', prefix:true  | a phrase takes neither
            query:'a', limit:0                      | limit must be at least 1
            query:7                                 | must be a string
            quary:'a'                               | has no parameter quary
            """)
    void refuses(String parameters, String cause) {
        assertThatThrownBy(() -> find(parameters))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void refusesQueriesThatAreTooLarge() {
        String words = IntStream.range(0, 1500).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        assertThatThrownBy(() -> Search.text("docs", words).in(graph)).hasMessageContaining("too long");
        assertThatThrownBy(
                        () -> Search.text("docs", "(".repeat(5000)).syntax(true).in(graph))
                .hasMessageContaining("brackets");
    }

    @Test
    void ranksTheBestFirst() {
        List<Hit> all = Search.text("docs", "graph").in(graph);
        assertThat(ids(all)).startsWith(1);
        assertThat(all).extracting(Hit::score).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(find("query:'graph', limit:1")).containsExactly(1);
        assertThat(run("g.call('cairn.search.text', [index:'docs', query:'paper']).select(keys).unfold()"))
                .containsExactly("element", "score");
    }

    @Test
    void theFirstFewHaveTheScoresOfTheFirstOfAll() {
        Model model = new Model(5);
        for (int i = 10; i < 3000; i++) {
            add(i, "body", model.value("text") + " " + model.value("text") + " x".repeat(i % 7));
        }
        graph.tx().commit();
        ids(Search.text("docs", "cat").limit(30).in(graph))
                .forEach(id -> g.V(id).drop().iterate());
        for (String query : List.of("cat", "cat dog", "ant bee x")) {
            assertThat(Search.text("docs", query).in(graph).stream().map(Hit::score))
                    .isEqualTo(Search.text("docs", query).limit(5000).in(graph).stream()
                            .map(Hit::score)
                            .limit(10)
                            .toList());
        }
    }

    @Test
    void aFuzzyWordFindsEverySimilarOneAndItselfFirst() {
        for (int i = 100; i < 200; i++) {
            add(i, "body", "word" + i);
        }
        assertThat(ids(Search.text("docs", "word155").fuzzy(2).limit(1000).in(graph)))
                .hasSize(100)
                .startsWith(155);
    }

    @Test
    void aMisspeltRareWordOutweighsACommonOne() {
        for (int i = 10; i < 40; i++) {
            add(i, "body", "airport");
        }
        add(50, "body", "the kennedy international airport");
        assertThat(ids(Search.text("docs", "kenedy airport").fuzzy(1).in(graph)))
                .startsWith(50);
    }

    @Test
    void searchesTheWholeIndexForEachStartIfAsked() {
        assertThat(
                        run(
                                "g.V(1,3).call('cairn.search.text', [index:'docs', each:true]).with('query', values('title')).select('element').id()"))
                .containsExactlyInAnyOrder(1, 2, 4, 2, 3);
    }

    @Test
    void searchesAmongWhatFlowsInAndKeepsItsPath() {
        assertThat(run("g.V(2,2,3).as('a').call('cairn.search.text', [index:'docs', query:'graph']).select('a').id()"))
                .containsExactly(2);
        assertThatThrownBy(() -> run("g.inject(1).call('cairn.search.text', [index:'docs', query:'graph'])"))
                .hasMessageContaining("searches among vertices or edges");
    }

    @Test
    void analyzersDiffer() {
        add(5, "body", "我们在北京大学研究图数据库");
        add(6, "body", "running dogs");
        add(7, "body", "x".repeat(100_000));
        graph.tx().commit();
        for (String analyzer : List.of("chinese", "cjk", "english", "keyword")) {
            graph.schema()
                    .createIndex(
                            Index.onVertices("doc", "body").asText(analyzer).named(analyzer));
        }
        assertThat(ids(Search.text("chinese", "数据库").in(graph))).containsExactly(5);
        assertThat(Search.text("chinese", "据").in(graph)).isEmpty();
        assertThat(ids(Search.text("cjk", "北京").in(graph))).containsExactly(5);
        assertThat(ids(Search.text("english", "the dog runs")
                        .match(TextSearch.Match.ALL)
                        .in(graph)))
                .containsExactly(6);
        assertThat(Search.text("keyword", "running").in(graph)).isEmpty();
        assertThat(ids(Search.text("keyword", "running dogs").in(graph))).containsExactly(6);
        assertThat(ids(Search.text("keyword", "x".repeat(9000)).in(graph))).containsExactly(7);
    }

    @Test
    void stockPredicatesUseTheIndexAndGiveTheirUsualAnswers() {
        Random random = new Random(8);
        List<String> letters = List.of("a", "A", "b", " ", "é", "\uffff", "\0", "😀", "数");
        IntFunction<String> text = length ->
                random.ints(length, 0, letters.size()).mapToObj(letters::get).collect(Collectors.joining());
        Map<Object, List<String>> values = new HashMap<>();
        for (int id = 10; id < 400; id++) {
            Vertex vertex = graph.addVertex(T.id, id, T.label, "note");
            values.put(
                    id,
                    Stream.generate(() -> text.apply(random.nextInt(9)))
                            .limit(1 + id % 2)
                            .toList());
            values.get(id).forEach(value -> vertex.property(VertexProperty.Cardinality.list, "text", value));
        }
        graph.tx().commit();
        graph.schema().createIndex(Index.onVertices("note", "text").asText());
        Supplier<P<String>> one = () -> {
            // Also half of a surrogate pair.
            String piece = text.apply(5).substring(0, random.nextInt(6));
            return List.of(containing(piece), endingWith(piece), startingWith(piece), TextP.notContaining(piece))
                    .get(random.nextInt(4));
        };
        for (int i = 0; i < 400; i++) {
            P<String> test = i % 4 == 0
                    ? one.get().or(one.get())
                    : i % 4 == 1 ? one.get().and(one.get()) : one.get();
            P<String> other = one.get();
            assertThat(g.V().has("note", "text", test).id().toList())
                    .as("%s", test)
                    .containsExactlyInAnyOrderElementsOf(values.keySet().stream()
                            .filter(id -> values.get(id).stream().anyMatch(test))
                            .toList());
            assertThat(g.V().hasLabel("note")
                            .or(has("text", test), has("text", other))
                            .count()
                            .next())
                    .isEqualTo(values.values().stream()
                            .filter(all ->
                                    all.stream().anyMatch(test) || all.stream().anyMatch(other))
                            .count());
        }
        assertThat(g.V().has("note", "text", containing("abA")).explain().toString())
                .contains("index text:note(text) substrings [text.containing(abA)]");
        assertThat(g.V().has("note", "text", endingWith("a")).explain().toString())
                .contains("substrings");
    }

    @Test
    void aPredicateOnOtherTypesStillThrows() {
        assertThatThrownBy(() -> g.V().has("doc", "body", containing("nowhere")).toList())
                .isInstanceOf(ClassCastException.class);
    }

    @Test
    void substringsCanBeTurnedOff() {
        graph.addVertex(T.id, 9, T.label, "note", "text", "abcd");
        graph.tx().commit();
        graph.schema().createIndex(Index.onVertices("note", "text").asText().with("substrings", false));
        assertThat(g.V().has("note", "text", containing("bcd")).id().toList()).containsExactly(9);
        assertThat(g.V().has("note", "text", containing("bcd")).explain().toString())
                .doesNotContain("substrings");
    }

    @Test
    void anUnfinishedWordIsFoundAtEveryLetterThoughTheIndexHoldsItsStem() {
        add(5, "body", "International theories");
        graph.tx().commit();
        graph.schema()
                .createIndex(Index.onVertices("doc", "body").asText("english").named("stems"));

        String typed = "international theories";
        for (int end = "international t".length(); end <= typed.length(); end++) {
            assertThat(ids(Search.text("stems", typed.substring(0, end))
                            .prefix(true)
                            .match(TextSearch.Match.ALL)
                            .in(graph)))
                    .containsExactly(5);
        }
        for (int end = 1; end <= "international".length(); end++) {
            String start = typed.substring(0, end);
            assertThat(ids(Search.text("stems", start).prefix(true).in(graph)))
                    .as(start)
                    .containsExactly(5);
            assertThat(ids(Search.text("stems", start + "*").syntax(true).in(graph)))
                    .as(start)
                    .containsExactly(5);
        }
        assertThat(ids(Search.text("stems", "inter*al AND /theor(y|ies)/")
                        .syntax(true)
                        .in(graph)))
                .containsExactly(5);
    }

    @Test
    void anUnfinishedWordFindsItsOtherFormsButNoLongerWordThatBeginsWithItsStem() {
        add(5, "body", "She runs");
        add(6, "body", "A runway");
        add(7, "body", "Voir l'avion");
        graph.tx().commit();
        graph.schema()
                .createIndex(Index.onVertices("doc", "body").asText("english").named("english"));
        graph.schema()
                .createIndex(Index.onVertices("doc", "body").asText("french").named("french"));

        assertThat(ids(Search.text("english", "running").prefix(true).in(graph)))
                .containsExactly(5);
        assertThat(ids(Search.text("english", "run").prefix(true).in(graph))).containsExactly(5, 6);
        assertThat(ids(Search.text("english", "run ").prefix(true).in(graph))).containsExactly(5);
        assertThat(ids(Search.text("french", "Avi").prefix(true).in(graph))).containsExactly(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            databases~1              | 5
            databses~1               | 5
            -retired                 | 5
            graph AND (NOT retired)  | 5
            NOT (-retired)           | 6
            """)
    void syntaxFindsFuzzyWordsByTheirStemsAndTakesGroupsThatOnlyForbid(String query, int id) {
        add(5, "bio", "Writes graph databases");
        add(6, "bio", "Retired from graphs");
        graph.tx().commit();
        graph.schema()
                .createIndex(Index.onVertices("doc", "bio").asText("english").named("bio"));

        assertThat(ids(Search.text("bio", query).syntax(true).in(graph))).containsExactly(id);
    }
}
