package io.cairngraph.loader;

import static org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportTest extends LoadFixture {
    private static final List<Object> COMMON = List.of(
            "",
            " padded ",
            "a,\"b\";c\r\n<d>&\\",
            "é😀",
            "007",
            "\1",
            true,
            (byte) 1,
            (short) 2,
            3,
            4L,
            0.1f,
            -0.0,
            Double.NaN,
            Float.POSITIVE_INFINITY,
            OffsetDateTime.parse("2020-02-29T10:15:00.000000001+05:30"));

    @ParameterizedTest
    @EnumSource
    void loadsBackWithTheSameIdsAndTypes(ExportFormat format) {
        Vertex previous = graph.addVertex(T.label, "generated; id");
        for (Object id : List.of(1, 2L, "3", "", new UUID(5, 6))) {
            Vertex vertex = graph.addVertex(
                    T.id, id, T.label, "a b", "mixed:type", id.toString().length() == 1 ? 1 : "one", "labelV", "x");
            previous.addEdge("supplied", vertex, T.id, id, "weight", 0.5);
            vertex.addEdge("generated", previous);
            previous = vertex;
        }
        for (String item : List.of("a;b", "c\\", "", "d\\;e")) {
            previous.property(list, "several", item);
        }
        graph.addVertex(T.label, "odd keys", "a;b;c;d|e|f|g|h", 1);
        // Parquet's timestamps have no offset.
        addEach(COMMON.stream()
                .map(value -> format == ExportFormat.PARQUET && value instanceof OffsetDateTime time
                        ? time.withOffsetSameInstant(ZoneOffset.UTC)
                        : value)
                .toList());

        assertThat(contentOf(reloaded(format))).isEqualTo(contentOf(graph));
    }

    @ParameterizedTest
    @EnumSource(names = {"GRAPHSON", "GRAPHML"})
    @SuppressWarnings("JavaUtilDate")
    void keepsTheRarerTypes(ExportFormat format) throws Exception {
        addEach(List.of(
                'c',
                new BigInteger("123456789012345678901234567890"),
                new BigDecimal("1.50"),
                new BigDecimal("1E+30"),
                new UUID(1, 2),
                new Date(5),
                new Timestamp(6),
                Instant.ofEpochSecond(7, 8),
                LocalDate.of(2020, 1, 2),
                LocalTime.NOON,
                LocalDate.EPOCH.atStartOfDay(),
                ZonedDateTime.parse("2020-01-02T03:04+01:00[Europe/Berlin]"),
                OffsetTime.parse("03:04+01:00"),
                ZoneOffset.ofHours(2),
                Duration.ofMillis(-1500),
                Period.of(1, 2, 3),
                Year.of(2020),
                YearMonth.of(2020, 1),
                MonthDay.of(2, 29),
                InetAddress.getByAddress(new byte[] {10, 0, 0, 1}),
                InetAddress.getByAddress(new byte[16]),
                ByteBuffer.wrap(new byte[] {1, 2}),
                List.of(1, List.of(2L, "x")),
                Set.of(1.5f),
                Map.of(1, Map.of("@type", "a")),
                T.label,
                Direction.OUT));

        assertThat(contentOf(reloaded(format))).isEqualTo(contentOf(graph));
    }

    @ParameterizedTest
    @EnumSource
    void exportsAnEmptyGraphThatLoads(ExportFormat format) {
        assertThat(contentOf(reloaded(format))).isEmpty();
    }

    @Test
    void copiesAnotherGraphAndKeepsItsMetaPropertiesInGraphSon() {
        Graph crew = TinkerFactory.createTheCrew();
        loader.copy(crew);

        assertThat(contentOf(reloaded(ExportFormat.GRAPHSON))).isEqualTo(contentOf(crew));
    }

    @ParameterizedTest
    @EnumSource(names = {"NEPTUNE_CSV", "GRAPHML"})
    void refusesToLeaveSomethingOutUnlessAllowed(ExportFormat format) {
        loader.copy(TinkerFactory.createTheCrew());
        graph.addVertex(T.id, "1");
        Path target = folder.resolve("out");

        assertThatThrownBy(() -> Exporter.of(graph).write(format, target))
                .hasMessageContainingAll("\"location\": meta-properties (24)", "text id", "--allow-loss");
        assertThat(target).doesNotExist();
        assertThat(Exporter.of(graph).allowingLoss(true).write(format, target).losses())
                .hasSize(2);
    }

    @Test
    void saysWhichValuesChangeTheirForm() {
        graph.addVertex("key", new UUID(1, 2), "sum", "=1+1", "scores", new int[] {1, 2});

        assertThat(Exporter.of(graph)
                        .write(ExportFormat.NEPTUNE_CSV, folder.resolve("csv"))
                        .toString())
                .contains("\"key\": UUID values are written as text (1)", "formula");
        assertThat(Exporter.of(graph)
                        .write(ExportFormat.GRAPHSON, folder.resolve("a.json"))
                        .changes())
                .containsExactly("\"scores\": arrays are written as lists (1)");
    }

    @Test
    void writesWhatTinkerPopReadsAndReadsWhatItWrites() {
        Graph modern = TinkerFactory.createModern();
        loader.copy(modern);
        for (String name : List.of("modern.json", "modern.xml")) {
            Path ours = folder.resolve(name);
            Exporter.of(graph).write(name.endsWith("json") ? ExportFormat.GRAPHSON : ExportFormat.GRAPHML, ours);
            Graph other = TinkerGraph.open();
            other.traversal().io(ours.toString()).read().iterate();
            assertThat(other.traversal()
                            .V()
                            .has("name", "marko")
                            .outE("knows")
                            .values("weight")
                            .toList())
                    .containsExactlyInAnyOrder(0.5, 1.0);

            Path theirs = folder.resolve("io-" + name);
            g.io(theirs.toString()).write().iterate();
            CairnGraph byLoader = open(1);
            Loader.into(byLoader).load(theirs);
            CairnGraph byIo = open(1);
            byIo.traversal().io(theirs.toString()).read().iterate();
            assertThat(contentOf(byLoader)).hasSize(12).isEqualTo(contentOf(byIo));
        }
    }

    @Test
    void writesOneSnapshotWhileOthersCommit() {
        loader.copy(TinkerFactory.createModern());
        List<String> before = contentOf(graph);
        CompletableFuture.runAsync(() -> {
                    g.V(1).drop().iterate();
                    g.tx().commit();
                })
                .join();

        assertThat(contentOf(reloaded(ExportFormat.NEPTUNE_CSV))).isEqualTo(before);
    }

    @Test
    void replacesAnEarlierExportOnlyWhenAskedAndThenWholly() {
        loader.copy(TinkerFactory.createModern());
        Path target = folder.resolve("out");
        Exporter.of(graph).write(ExportFormat.NEPTUNE_CSV, target);
        Path bystander = file("out/notes.md", "mine");
        g.V().hasLabel("software").drop().iterate();

        assertThatThrownBy(() -> Exporter.of(graph).write(ExportFormat.NEPTUNE_CSV, target))
                .hasMessageContaining("--overwrite");
        Exporter.of(graph).overwriting(true).write(ExportFormat.NEPTUNE_CSV, target);
        assertThat(Loader.into(open(1)).load(target).vertices()).isEqualTo(4);
        assertThat(bystander).hasContent("mine");
    }

    @Test
    void servesLoadAndExportAsCalls() {
        Path people = file("person.csv", "id,name\n1,Ada\n1,Again\n");
        Object loaded = g.call("cairn.load", Map.of("files", List.of(people.toString()), "skipBadRows", true))
                .next();
        Object exported = g.call(
                        "cairn.export",
                        Map.of("path", folder.resolve("a.graphml").toString(), "format", "graphml"))
                .next();

        assertThat(((Map<?, ?>) loaded).get("badRows")).isEqualTo(1L);
        assertThat(((Map<?, ?>) exported).get("vertices")).isEqualTo(1L);
    }

    @ParameterizedTest
    @EnumSource
    void whatItDoesNotRefuseLoadsBackWhateverTheTextsHold(ExportFormat format) {
        int compared = 0;
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            Vertex vertex = graph.addVertex(T.id, seed + oddText(random), T.label, oddName(random));
            vertex.addEdge(oddName(random), vertex, T.id, oddText(random) + seed, oddName(random), oddValue(random));
            String key = oddName(random);
            for (int values = random.nextInt(4); values > 0; values--) {
                vertex.property(list, key, oddValue(random));
            }
            List<String> before = contentOf(graph);
            Path target = folder.resolve("odd-" + seed);
            ExportSummary summary;
            try {
                summary = Exporter.of(graph).write(format, target);
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageContaining("--allow-loss");
                continue;
            } finally {
                g.tx().rollback();
            }
            loader.load(target);
            if (!summary.toString().contains("change their order")) {
                assertThat(contentOf(graph)).as("seed %d", seed).isEqualTo(before);
                compared++;
            }
            g.V().drop().iterate();
            g.tx().commit();
        }
        assertThat(compared).isGreaterThan(50);
    }

    private static String oddText(Random random) {
        String characters = "a7 \t\r\n,;|:\\\"#[]()<&\u0085\u2028\uFEFF\u2003";
        return random.ints(random.nextInt(4), 0, characters.length())
                .mapToObj(at -> characters.substring(at, at + 1))
                .collect(Collectors.joining());
    }

    private static String oddName(Random random) {
        return StringUtils.defaultIfEmpty(oddText(random), "a");
    }

    private static Object oddValue(Random random) {
        return random.nextBoolean()
                ? oddText(random)
                : List.of(1, 1L, 1.0, 1f, 0.0, -0.0, Double.NaN, true).get(random.nextInt(8));
    }

    private void addEach(List<Object> values) {
        for (Object value : values) {
            Vertex vertex = graph.addVertex("value", value);
            vertex.addEdge("to", vertex, "value", value);
        }
    }

    private CairnGraph reloaded(ExportFormat format) {
        Path target = folder.resolve(format == ExportFormat.NEPTUNE_CSV ? "export" : "export.gz");
        Exporter.of(graph).write(format, target);
        CairnGraph copy = open(7);
        Loader.into(copy).load(target);
        return copy;
    }
}
