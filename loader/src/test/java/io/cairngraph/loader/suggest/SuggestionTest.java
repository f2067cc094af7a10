package io.cairngraph.loader.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.loader.LoadFixture;
import io.cairngraph.loader.LoadSummary;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestionTest extends LoadFixture {
    /** Takes names and their files' lines, parted by slashes, by turns. */
    private Suggestion suggest(String... files) {
        for (int i = 0; i < files.length; i += 2) {
            file("in/" + files[i], files[i + 1].replace(" / ", "\n"));
        }
        return Suggestion.forFiles(folder.resolve("in"));
    }

    private List<String> edgesOf(Suggestion suggestion) {
        loader.load(suggestion.mapping());
        return g.E().toList().stream()
                .map(edge -> edge.outVertex().id() + " " + edge.label() + " "
                        + edge.inVertex().id())
                .sorted()
                .toList();
    }

    @Test
    void loadsLdbcsOwnFilesWithNoEdit() {
        LoadSummary summary =
                loader.load(Suggestion.forFiles(sharedData("snb-interactive")).mapping());
        assertThat(List.of(summary.vertices(), summary.edges())).containsExactly(34_735L, 70_842L);
        assertThat(summary.edgeLabels())
                .containsEntry("hasCreator", 8142L)
                .containsEntry("knows", 825L)
                .hasSize(15);
    }

    @Test
    void findsKeysByNameAndConfirmsThemByValue() {
        Suggestion suggestion = suggest(
                "items.csv", "itemID,title,shelfID,makerID / 1,Lamp,2,7 / 2,Desk,NULL,8",
                "shelves.csv", "shelfID,name / 1,Office / 2,Home",
                "makers.csv", "makerID / 1 / 2",
                "staff.csv", ",id,reportsTo,home_shelf_id / 0,1,,1 / 1,2,1.0,1",
                "item_tags.csv", "item_id,tag_id,weight / 1,a,0.5 / 1,b,1",
                "tags.csv", "id / a / b");
        assertThat(suggestion.yaml())
                .contains("Unsure: makerID stays a property, since 0% of its values are keys of makers");
        assertThat(edgesOf(suggestion))
                .containsExactly(
                        "items:1 item_tags tags:a",
                        "items:1 item_tags tags:b",
                        "items:1 shelf shelves:2",
                        "staff:1 home_shelf shelves:1",
                        "staff:2 home_shelf shelves:1",
                        "staff:2 reportsTo staff:1");
        assertThat(valuesOf("items:2")).isEqualTo(Map.of("itemID", 2, "title", "Desk", "makerID", 8));
    }

    @Test
    void leavesAnEndThatFitsTwoTablesToTheUser() {
        Suggestion suggestion =
                suggest("a.csv", "id / 1 / 2", "b.csv", "id / 1 / 2", "links.csv", "source,target / 1,2");
        assertThat(suggestion.yaml()).contains("Unsure: source fits a and b");
        assertThatThrownBy(() -> loader.load(suggestion.mapping())).hasMessageContaining("is \"?\"");
    }

    @Test
    void takesTheEndsOfSuchATableFromItsName() {
        assertThat(edgesOf(
                        suggest("a.csv", "id / 1 / 2", "b.csv", "id / 1 / 2", "b_likes_a.csv", "source,target / 1,2")))
                .containsExactly("b:1 likes a:2");
    }

    @Test
    void letsTablesWithDistinctIdsShareThem() {
        assertThat(edgesOf(suggest("a.csv", "id / 1", "b.csv", "id / 2", "links.csv", "source,target / 1,2 / 2,1")))
                .containsExactly("1 links 2", "2 links 1");
    }

    @Test
    void makesTheVerticesThatNoFileLists() {
        assertThat(edgesOf(suggest(
                        "ratings.csv",
                        "userId,movieId,stars / 1,1,5 / 1,2,3 / 2,2,4",
                        "movies.csv",
                        "movieId / 1 / 2")))
                .containsExactly("user:1 ratings movies:1", "user:1 ratings movies:2", "user:2 ratings movies:2");
    }

    @Test
    void takesNoColumnForAKeyThatIsDistinctByChance() {
        assertThat(edgesOf(suggest(
                        "Person/part-0.csv", "id / 1 / 2",
                        "Person_knows_Person/part-0.csv",
                                "creationDate,Person1Id,Person2Id,weight / 2020-01-01,1,2,5 / 2020-01-02,2,1,5")))
                .containsExactly("Person:1 knows Person:2", "Person:2 knows Person:1");
    }

    @Test
    void keepsTheFirstRowOfATableWithoutAHeader() {
        assertRefused(loader, file("in/t.csv", "1,Ann\n2,Ben\n")).hasMessageContaining("--suggest");
        loader.load(suggest().mapping());
        assertThat(valuesOf("t:1")).isEqualTo(Map.of("column1", 1, "column2", "Ann"));
    }

    @Test
    void takesTextButNoNumbersForForeignKeysByTheirValuesAlone() {
        assertThat(
                        edgesOf(
                                suggest(
                                        "airports.csv", "code / AUS / JFK",
                                        "flights.jsonl",
                                                "{\"id\":1,\"origin\":\"AUS\",\"hours\":2.0} / {\"id\":2,\"origin\":\"JFK\",\"hours\":1.0}")))
                .containsExactly("flights:1 origin airports:AUS", "flights:2 origin airports:JFK");
    }

    @Test
    void keepsAValueThatMatchesNoKey() {
        Suggestion suggestion = suggest("a.csv", "id,b_id / 1,1 / 2,2 / 3,9", "b.csv", "id / 1 / 2");
        assertThat(suggestion.yaml()).contains("Unsure: only 66%");
        assertThat(edgesOf(suggestion)).hasSize(2);
        assertThat(valuesOf("a:3")).containsEntry("b_id", 9);
    }

    @Test
    void confirmsAKeyInATableTooLargeToRemember() {
        String keys = IntStream.range(0, 140_000).mapToObj(String::valueOf).collect(Collectors.joining("\n"));
        assertThat(suggest("big.csv", "id\n" + keys, "small.csv", "id,big_id / 1,139999 / 2,5")
                        .yaml())
                .contains("to: {table: big, column: big_id}}\n")
                .doesNotContain("Unsure");
    }

    @Test
    void namesHowValuesAreWrittenAndGuessesNoAmbiguousOne() {
        Suggestion suggestion = suggest(
                "t.csv",
                "id;price;born;due;created_at;tags;n;land / 1;1.234,50;31.01.2024;01/02/2024;1700000000;a|b;N/A;NA / 2;3;1.2.2024 9:05;03/04/2024;1700000001;c;4;DE");
        loader.load(suggestion.mapping());
        assertThat(valuesOf("t:1"))
                .containsAllEntriesOf(Map.of(
                        "price",
                        1234.5,
                        "born",
                        OffsetDateTime.parse("2024-01-31T00:00Z"),
                        "due",
                        "01/02/2024",
                        "created_at",
                        OffsetDateTime.parse("2023-11-14T22:13:20Z"),
                        "land",
                        "NA"))
                .doesNotContainKey("n");
        assertThat(g.V().has("tags", "b").count().next()).isEqualTo(1);
        assertThat(suggestion.yaml()).contains("Unsure: the day or the month may come first");
    }

    @Test
    void joinsCellsThatACommaInTheirTextHasParted() {
        loader.load(suggest("t.csv", "id,street,city / 1,Rua do Sol, 67,Rio / 2,Main,Bern")
                .mapping());
        assertThat(valuesOf("t:1")).isEqualTo(Map.of("id", 1, "street", "Rua do Sol, 67", "city", "Rio"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Stock report / as of May /  / ", "Stock report,, / ,, / ", "Item,,Values / "})
    void passesOverATitle(String title) {
        loader.load(suggest("t.csv", title + "id,name,price / 1,Lamp,9.5").mapping());
        assertThat(g.V().id().toList()).containsExactly("t:1");
        assertThat(valuesOf("t:1")).containsEntry("price", 9.5);
    }

    @Test
    void namesInTheFilesStayText() {
        loader.load(suggest("t: {x}.csv", "id,\"a\nb: #c\",no,$2,no,~x / 1,007,2,3,4,5")
                .mapping());
        assertThat(g.V().next().keys()).containsExactlyInAnyOrder("id", "a\nb: #c", "no", "$2", "no5", "x6");
    }

    @Test
    void joinsJsonLinesWithCsv() {
        assertThat(edgesOf(suggest(
                        "posts.jsonl", "{\"id\":1,\"userId\":2,\"at\":\"2024-01-02\"}", "users.csv", "id / 1 / 2")))
                .containsExactly("posts:1 user users:2");
        assertThat(valuesOf("posts:1")).containsEntry("at", OffsetDateTime.parse("2024-01-02T00:00Z"));
    }

    @Test
    void findsDatePatternsInJson() {
        Suggestion suggestion = suggest("t.jsonl", "{\"id\":1,\"born\":\"31.01.2024\",\"due\":\"01/02/2024\"}");
        loader.load(suggestion.mapping());
        assertThat(valuesOf("t:1"))
                .containsEntry("born", OffsetDateTime.parse("2024-01-31T00:00Z"))
                .containsEntry("due", "01/02/2024");
        assertThat(suggestion.yaml()).contains("Unsure: the day or the month may come first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"// exported today", "{\"id\":1,}"})
    void neverLeavesOutJsonLinesWhoseFirstLineIsBroken(String first) {
        Path posts = file("in/posts.jsonl", first + "\n{\"id\":2}");
        Path users = file("in/users.csv", "id\n1");
        assertThatThrownBy(() -> Suggestion.forFiles(posts, users)).hasMessageContaining("posts.jsonl line 1");
        assertThatThrownBy(() -> suggest()).hasMessageContaining("posts.jsonl line 1");
        assertThatThrownBy(() -> loader.load(folder.resolve("in"))).hasMessageContaining("posts.jsonl line 1");
    }

    @Test
    void namesTheCellThatMakesNumbersText() {
        assertThat(suggest("t.csv", "id,price / 1,9.5 / 2,#DIV_0! / 3,4 / Total,13.5")
                        .yaml())
                .contains("most cells are numbers, but line 5 has \"Total\"")
                .contains("most cells are numbers, but line 3 has \"#DIV_0!\"");
    }

    @Test
    void saysThatAGraphsOwnFilesNeedNoMapping() {
        Suggestion suggestion =
                suggest("a.csv", "~id / 1", "b.csv", "1,2,KNOWS", "b_header.csv", ":START_ID,:END_ID,:TYPE");
        assertThat(suggestion.toMap()).containsEntry("selfDescribing", List.of("a.csv", "b.csv", "b_header.csv"));
        assertThatThrownBy(suggestion::yaml).hasMessageContaining("No mapping is needed");
    }
}
