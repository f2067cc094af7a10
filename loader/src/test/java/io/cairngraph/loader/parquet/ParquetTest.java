package io.cairngraph.loader.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.ExportFormat;
import io.cairngraph.loader.Exporter;
import io.cairngraph.loader.LoadFixture;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.suggest.Suggestion;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.junit.jupiter.api.Test;

class ParquetTest extends LoadFixture {
    private Path parquet(String name, String fields, Consumer<Group> row) throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        Path path = folder.resolve(name);
        Files.createDirectories(path.getParent());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(path))
                .withConf(new PlainParquetConfiguration())
                .withType(type)
                .withCodecFactory(new Codecs())
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            Group group = new SimpleGroup(type);
            row.accept(group);
            writer.write(group);
        }
        return path;
    }

    @Test
    void keepsParquetsTypes() throws IOException {
        loader.with(LoadOption.TIME_ZONE, ZoneOffset.ofHours(2)).load(parquet("t.parquet", """
                required int32 id; optional binary gone (STRING); optional int32 day (DATE); optional int64 local (TIMESTAMP(MILLIS,false));
                optional int96 spark; optional int64 price (DECIMAL(9,2)); optional int32 wide (INTEGER(32,false)); repeated float old;
                optional group tags (LIST) { repeated group list { optional binary element (STRING); } }
                optional group sizes (MAP) { repeated group key_value { required binary key (STRING); optional group value { optional boolean ok; } } }
                """, row -> {
            row.append("id", 1).append("day", 1).append("local", 1L).append("spark", new NanoTime(2_440_588, 5));
            row.append("price", 950L).append("wide", -1).append("old", 0.5f);
            row.addGroup("tags").addGroup("list").append("element", "é");
            row.addGroup("sizes")
                    .addGroup("key_value")
                    .append("key", "s")
                    .addGroup("value")
                    .append("ok", true);
        }));
        assertThat(valuesOf(1))
                .isEqualTo(Map.of(
                        "day", OffsetDateTime.parse("1970-01-02T00:00+02:00"),
                        "local", OffsetDateTime.parse("1970-01-01T00:00:00.001+02:00"),
                        "spark", OffsetDateTime.parse("1970-01-01T00:00:00.000000005Z"),
                        "price", new BigDecimal("9.50"),
                        "wide", 4_294_967_295L,
                        "old", List.of(0.5f),
                        "tags", List.of("é"),
                        "sizes", Map.of("s", Map.of("ok", true))));
    }

    @Test
    void takesATableFromAFolderOfPartitions() throws IOException {
        for (int id : new int[] {1, 2}) {
            parquet(
                    "in/orders/year=202" + id + "/part-0000.snappy.parquet",
                    "required int64 id; required int32 user_id;",
                    row -> row.append("id", (long) id).append("user_id", 1));
        }
        parquet("in/users.parquet", "required int64 id;", row -> row.append("id", 1L));
        loader.load(Suggestion.forFiles(folder.resolve("in")).mapping());
        assertThat(g.V("users:1").in("user").hasLabel("orders").values("year").toList())
                .containsExactlyInAnyOrder(2021L, 2022L);
    }

    @Test
    void loadsBackTheTypesThatParquetHasAndThoseThatItLacks() {
        Vertex vertex = graph.addVertex(
                "price",
                new BigDecimal("1.50"),
                "id",
                new UUID(1, 2),
                "bytes",
                ByteBuffer.wrap(new byte[] {1}),
                "time",
                LocalTime.NOON);
        vertex.property("old", OffsetDateTime.parse("1500-01-02T03:04:05.000006Z"));
        vertex.property("mixed", List.of(1, "a"));
        vertex.property("span", Duration.ofDays(1));
        vertex.property(VertexProperty.Cardinality.list, "lists", List.of(1L, 2L));
        vertex.property(VertexProperty.Cardinality.list, "lists", List.of(1L, 2L));
        graph.tx().commit();
        Exporter.of(graph).write(ExportFormat.PARQUET, folder.resolve("out"));
        List<String> before = contentOf(graph);
        use(open(1));
        loader.load(folder.resolve("out"));
        assertThat(contentOf(graph)).isEqualTo(before);
    }

    @Test
    void refusesAFileThatIsCutShortOrDamaged() throws IOException {
        byte[] bytes = Files.readAllBytes(
                parquet("t.parquet", "required int64 id;", row -> row.append("id", 0x4242424242424242L)));
        assertRefused(loader, file("cut.parquet", Arrays.copyOf(bytes, bytes.length - 9)))
                .hasMessageContaining("cut.parquet as Parquet");
        bytes[ArrayUtils.indexOf(bytes, (byte) 0x42) + 2]++;
        assertRefused(loader, file("damaged.parquet", bytes)).hasMessageContaining("damaged.parquet as Parquet");
    }
}
