package io.cairngraph.loader.nebula;

import static io.cairngraph.loader.nebula.FakeNebula.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cairngraph.Index;
import io.cairngraph.Ttl;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.RowLayout;
import io.cairngraph.loader.LoadFixture;
import io.cairngraph.loader.LoadSummary;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

class NebulaImportTest extends LoadFixture {
    private static final String TAGS = "__tags__";
    private static final String EDGES = "__edges__";
    private static final int INT64 = 2;
    private static final int STRING = 6;
    private static final int FIXED_STRING = 7;

    private final FakeNebula meta = FakeNebula.meta(1, INT64, 8);
    private final FakeNebula data = new FakeNebula().partition(1, 5);

    @Test
    void decodesATagSchemaFromNebulaGraphsOwnEncoder() {
        Schema schema = new Schema();
        schema.addVersion(
                0,
                hex(
                        "06000000706572736f6e192c18046e616d651c150e141000220018036167651c15040021001c16a03818036167650000"));

        assertThat(schema.name()).isEqualTo("person");
        assertThat(schema.columns())
                .extracting(Schema.Column::name, Schema.Column::type, Schema.Column::length, Schema.Column::nullable)
                .containsExactly(
                        tuple("name", PropertyType.FIXED_STRING, 8, false), tuple("age", PropertyType.INT64, 0, true));
        assertThat(schema.timeToLive())
                .contains(new Schema.TimeToLive(schema.columns().get(1), 3600));
    }

    @Test
    void readsRowsFromNebulaGraphsOwnEncoderWithTextIds() throws Exception {
        FakeNebula.meta(2, FIXED_STRING, 8)
                .schema(
                        TAGS,
                        101,
                        0,
                        "person",
                        Map.of(),
                        List.of(
                                Map.of(1, "name", 2, Map.of(1, FIXED_STRING, 2, 8)),
                                column("age", INT64),
                                Map.of(1, "active", 2, Map.of(1, 1)),
                                Map.of(1, "note", 2, Map.of(1, STRING))))
                .schema(
                        EDGES,
                        301,
                        1,
                        "link",
                        Map.of(),
                        List.of(Map.of(1, "weight", 2, Map.of(1, 5)), Map.of(1, "label", 2, Map.of(1, STRING))))
                .writeTo(folder.resolve("data/meta/nebula/0/data"));
        data.partition(2, 1)
                .putHex(
                        "01020000763432000000000065000000",
                        "088041646100000000000000000000000000011b000000050000006772617068598452cfb9570600")
                .putHex(
                        "0202000076343200000000002d0100007ffffffffffffff9763939000000000001",
                        "0901000000000000f83f12000000050000006b6e6f77737f8452cfb9570600")
                .writeTo(folder.resolve("data/storage/nebula/1/data"));

        LoadSummary summary = loader.load(folder.resolve("data"));

        assertThat(valuesOf("v42")).isEqualTo(Map.of("name", "Ada", "active", true, "note", "graph"));
        assertThat(g.V("v42").outE("link").valueMap().toList())
                .containsExactly(Map.of("weight", 1.5, "label", "knows", "rank", -7L));
        assertThat(g.V("v42").out().elementMap().toList()).containsExactly(Map.of(T.id, "v99", T.label, "vertex"));
        assertThat(summary.details()).containsEntry("vertices made for the ends of edges", 1L);
    }

    @Test
    void readsEveryTypeOfProperty() throws Exception {
        Map<Integer, List<Object>> storedAndExpected = new HashMap<>(Map.of(
                1,
                List.of(true, true),
                8,
                List.of((byte) -1, (byte) -1),
                9,
                List.of((short) 2, (short) 2),
                10,
                List.of(3, 3),
                4,
                List.of(0.1f, 0.1f),
                STRING,
                List.of(hex("ff00"), ByteBuffer.wrap(hex("ff00"))),
                FIXED_STRING,
                List.of(hex("6162"), "ab"),
                21,
                List.of(86_400L, OffsetDateTime.parse("1970-01-02T00:00Z")),
                23,
                List.of(hex("3c00000000000000" + "01000000" + "00000000"), Duration.ofSeconds(60, 1000)),
                24,
                List.of(hex("e4070c1f"), OffsetDateTime.parse("2020-12-31T00:00Z"))));
        storedAndExpected.put(
                25, List.of(hex("e4070c1f173b3a" + "40e20100"), OffsetDateTime.parse("2020-12-31T23:59:58.123456Z")));
        storedAndExpected.put(26, List.of(hex("010203" + "00000000"), OffsetTime.parse("01:02:03Z")));
        storedAndExpected.put(
                31, List.of(hex("0101000000" + "000000000000f83f" + "0000000000000040"), "POINT (1.5 2)"));
        storedAndExpected.forEach((type, pair) -> {
            meta.schema(TAGS, type, 0, "tag" + type, Map.of(), List.of(column("x", type)));
            data.tag(-type, type, row(0, List.of(type), pair.get(0)));
        });

        load();

        storedAndExpected.forEach(
                (type, pair) -> assertThat(valuesOf((long) -type)).isEqualTo(Map.of("x", pair.get(1))));
    }

    @Test
    void showsOldRowsInTheLatestVersionWithItsDefaults() throws Exception {
        meta.schema(
                        TAGS,
                        1,
                        0,
                        "person",
                        Map.of(),
                        List.of(column("gone", STRING), column("age", 8), column("none", INT64)))
                .schema(
                        TAGS,
                        1,
                        256,
                        "person",
                        Map.of(),
                        List.of(
                                column("age", INT64),
                                column("none", INT64, "00362800"),
                                column("level", 9, "00362800"),
                                column("ratio", 4, "00473ff800000000000000"),
                                column("word", STRING, "0058016100"),
                                column("null", STRING, "00150000"),
                                column("day", 24, "006c14c81f130c131f0000"),
                                column("stamp", 21, "2203000000000000006e6f770000000000000000")));
        data.tag(1, 1, row(0, List.of(STRING, 8, INT64), utf8("x"), (byte) 36, null))
                .tag(2, 1, row(7, List.of()))
                .tag(3, 99, row(0, List.of()));

        LoadSummary summary = load();

        assertThat(g.V().id().toList()).containsExactly(1L);
        assertThat(valuesOf(1L))
                .isEqualTo(Map.of(
                        "age",
                        36L,
                        "level",
                        (short) 20,
                        "ratio",
                        1.5f,
                        "word",
                        "a",
                        "day",
                        OffsetDateTime.parse("2020-12-31T00:00Z")));
        assertThat(summary.toString()).contains("schema versions left out: 2", "such as now(), left without it: 1");
    }

    @Test
    void keepsEveryTagOfAVertexAndEveryRankOfAnEdge() throws Exception {
        meta.schema(TAGS, 1, 0, "player", Map.of(), List.of(column("name", STRING)))
                .schema(TAGS, 256, 0, "coach", Map.of(), List.of(column("name", STRING), column("wins", INT64)))
                .schema(EDGES, 3, 0, "met", Map.of(), List.of(column("rank", STRING)))
                .index(4, "by_name", false, "player", List.of(column("name", FIXED_STRING)))
                .index(5, "all_met", true, "met", List.of())
                .index(6, "by_place", false, "player", List.of(column("place", 31)));
        data.tag(7, 1, row(0, List.of(STRING), utf8("Tim")))
                .tag(7, 256, row(0, List.of(STRING, INT64), utf8("Mr D"), 5L))
                .put(Keys.item(1, 7, 12).putLongLittle(7).finish(), Bytes.EMPTY)
                .put(Keys.item(1, 7, 12).putLongLittle(8).finish(), Bytes.EMPTY)
                .edge(7, 3, 0, 8, row(0, List.of(STRING), utf8("first")))
                .edge(7, 3, 1, 8, row(0, List.of(STRING), utf8("second")));

        LoadSummary summary = load();

        assertThat(g.V(7).hasLabel("player").valueMap().next())
                .isEqualTo(Map.of(
                        "labels",
                        List.of("player", "coach"),
                        "name",
                        List.of("Tim"),
                        "coach.name",
                        List.of("Mr D"),
                        "wins",
                        List.of(5L)));
        assertThat(g.V(8).inE().valueMap().toList())
                .containsExactly(Map.of("rank", "first", "_rank", 0L), Map.of("rank", "second", "_rank", 1L));
        assertThat(graph.schema().indexes())
                .containsExactly(Index.onVertices("player", "name").named("by_name"));
        // This module's tests run without the search module.
        assertThat(summary.toString()).contains("by_place on player[place] was not carried over: A geo index needs");
        assertThat(summary.details())
                .containsEntry("vertices with several labels", 1L)
                .containsEntry("vertices without a tag", 1L);
    }

    @Test
    void leavesOutExpiredRowsAndCarriesTheTimeToLiveOver() throws Exception {
        long now = Instant.now().getEpochSecond();
        meta.schema(TAGS, 1, 0, "visit", Map.of(1, 3600, 2, "at"), List.of(column("at", INT64)))
                .schema(TAGS, 2, 0, "user", Map.of(), List.of());
        data.tag(1, 1, row(0, List.of(INT64), now - 4000))
                .tag(2, 1, row(0, List.of(INT64), now))
                .tag(3, 1, row(0, List.of(INT64), (Object) null))
                .tag(4, 1, row(0, List.of(INT64), now))
                .tag(4, 2, row(0, List.of()));

        LoadSummary summary = load();

        assertThat(g.V().hasLabel("visit").id().toList()).containsExactly(2L, 3L);
        assertThat(g.V(4).label().next()).isEqualTo("user");
        assertThat(summary.toString()).contains("Expired rows left out: 1", "The TTL of 3600 seconds from visit.at");
        Internals.of(graph).engine().clock().follow(() -> Instant.ofEpochSecond(now + 4000));
        g.tx().rollback();
        assertThat(g.V().id().toList()).containsExactlyInAnyOrder(3L, 4L);
    }

    @Test
    void carriesOverAnEdgeTypesTimeToLiveInMilliseconds() throws Exception {
        long now = Instant.now().toEpochMilli();
        meta.schema(EDGES, 3, 0, "saw", Map.of(1, 600_000, 2, "at"), List.of(column("at", INT64)));
        data.edge(1, 3, 0, 2, row(0, List.of(INT64), now)).edge(1, 3, 1, 2, row(0, List.of(INT64), now - 700_000));
        loader = loader.with(LoadOption.NEBULA_TTL_MILLISECONDS, true);

        assertThat(load().edges()).isEqualTo(1);
        assertThat(graph.schema().edgeLabel("saw").ttl())
                .contains(Ttl.after("at", Duration.ofMinutes(10)).countedIn(TimeUnit.MILLISECONDS));
        assertThat(g.E().count().next()).isEqualTo(1);
    }

    @Test
    void takesEachPartitionFromTheReplicaThatIsFurthestAheadAndChangesNoFile() throws Exception {
        meta.schema(TAGS, 1, 0, "a", Map.of(), List.of()).writeTo(folder.resolve("in/meta0/nebula/0/data"));
        new FakeNebula().writeTo(folder.resolve("in/storage0/nebula/0/data"));
        data.tag(1, 1, row(0, List.of())).writeTo(folder.resolve("in/storage0/nebula/1/data"));
        data.partition(1, 6).tag(2, 1, row(0, List.of())).writeTo(folder.resolve("in/storage1/nebula/1/data"));
        Map<Path, String> before = filesIn(folder.resolve("in"));

        assertThat(loader.load(folder.resolve("in")).vertices()).isEqualTo(2);
        assertThat(filesIn(folder.resolve("in"))).isEqualTo(before);
    }

    @Test
    void readsTheSnapshotThatIsNamed() throws Exception {
        meta.schema(TAGS, 1, 0, "a", Map.of(), List.of())
                .writeTo(folder.resolve("meta/nebula/0/checkpoints/SNAPSHOT_1/data"));
        data.tag(1, 1, row(0, List.of())).writeTo(folder.resolve("storage/nebula/1/checkpoints/SNAPSHOT_1/data"));
        data.tag(2, 1, row(0, List.of())).writeTo(folder.resolve("storage/nebula/1/data"));

        loader.with(LoadOption.NEBULA_SNAPSHOT, "SNAPSHOT_1").load(folder.resolve("meta"), folder.resolve("storage"));

        assertThat(g.V().id().toList()).containsExactly(1L);
    }

    @Test
    void saysWhichPartOfAClusterIsMissing() throws Exception {
        FakeNebula.meta(2, INT64, 8).writeTo(folder.resolve("in/meta/nebula/0/data"));
        data.writeTo(folder.resolve("in/storage/nebula/1/data"));

        assertRefused(loader, folder.resolve("in/storage")).hasMessageContaining("meta service's data folder");
        assertRefused(loader, folder.resolve("in")).hasMessageContaining("Partition 2 of the 2");
    }

    @Test
    void readsTheSpacesOfARealServer() throws Exception {
        Path root = folder.resolve("real");
        FakeNebula.ofHex(sharedData("nebula/meta.hex")).writeTo(root.resolve("meta/nebula/0/data"));
        FakeNebula.ofHex(sharedData("nebula/space-1.hex")).writeTo(root.resolve("storage/nebula/1/data"));
        FakeNebula.ofHex(sharedData("nebula/space-3.hex")).writeTo(root.resolve("storage/nebula/3/data"));

        assertRefused(loader, root).hasMessageContaining("[basketballplayer, my_demo, test_space]");
        assertThat(loader.with(LoadOption.NEBULA_SPACE, "basketballplayer")
                        .load(root)
                        .vertices())
                .isEqualTo(5);
        assertThat(valuesOf("player100")).isEqualTo(Map.of("name", "Tim", "age", 42L));

        loader = loader.with(LoadOption.NEBULA_SPACE, "test_space");
        assertRefused(loader, root)
                .hasMessageContaining("driver \"driver100\", column \"hobby\": the value is damaged");
        LoadSummary summary = loader.with(LoadOption.SKIP_BAD_ROWS, true).load(root);
        assertThat(List.of(summary.vertices(), summary.edges(), summary.badRows()))
                .containsExactly(5L, 1L, 6L);
        assertThat(g.V("p1100").outE("serve").values("hobby").toList()).containsExactly(List.of("basketball"));
        assertThat(valuesOf("p2100")).containsEntry("ids", List.of(100, 43525, 37564));
        assertThat(valuesOf("p3100")).containsEntry("ids", List.of(1f, 2.2f, 3.3f));
    }

    @Test
    void readsASet() {
        byte[] row = hex("0800" + "0a00000000000000" + "02000000" + "07000000" + "09000000" + "0000000000000000");

        assertThat(PropertyType.SET_INT.decode(Arrays.copyOfRange(row, 2, 10), row))
                .isEqualTo(Set.of(7, 9));
    }

    private LoadSummary load() throws Exception {
        meta.writeTo(folder.resolve("data/meta/nebula/0/data"));
        data.writeTo(folder.resolve("data/storage/nebula/1/data"));
        return loader.load(folder.resolve("data"));
    }

    private static byte[] row(long version, List<Integer> types, Object... values) {
        List<RowLayout.Field> fields = types.stream()
                .map(type -> PropertyType.numbered(type).orElseThrow().field(4, true))
                .toList();
        return new RowLayout(version, fields).encode(values, 0);
    }

    private static Map<Path, String> filesIn(Path root) throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                contents.put(
                        file, Files.getLastModifiedTime(file) + HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    private static byte[] hex(String text) {
        return HexFormat.of().parseHex(text);
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
