package io.cairngraph.loader.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.loader.LoadFixture;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.suggest.Suggestion;
import io.cairngraph.loader.table.Sample;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcTest extends LoadFixture {
    private String url;
    private Connection connection;

    @BeforeEach
    void createTables() throws SQLException {
        url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE";
        connection = DriverManager.getConnection(url);
        execute("""
                CREATE TABLE shelf (room CHAR(5), place INT, code VARCHAR(9) UNIQUE, PRIMARY KEY (room, place));
                CREATE TABLE "it""em" (id BIGINT PRIMARY KEY, price DECIMAL(9, 2), added DATE, seen TIMESTAMP WITH TIME ZONE,
                    sizes INT ARRAY, photo VARBINARY, note CLOB, at_place INT, at_room VARCHAR(5), spare_code VARCHAR(9) REFERENCES shelf (code),
                    FOREIGN KEY (at_room, at_place) REFERENCES shelf (room, place));
                CREATE TABLE fits (a BIGINT REFERENCES "it""em", b BIGINT REFERENCES "it""em", how VARCHAR(9), PRIMARY KEY (a, b));
                CREATE VIEW cheap AS SELECT id FROM "it""em";
                INSERT INTO shelf VALUES ('hall', 1, 'h1'), ('hall', 2, 'h2');
                INSERT INTO "it""em" VALUES (1, 9.50, '2021-03-04', '2021-03-04 05:06:07+02', ARRAY[1, 2], X'0102', '', 2, 'hall', 'h1');
                INSERT INTO "it""em" (id) VALUES (2);
                INSERT INTO fits VALUES (2, 1, 'well');
                """);
    }

    @AfterEach
    void closeDatabase() throws SQLException {
        connection.close();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void takesTablesKeysAndTypesFromTheCatalog() {
        Suggestion suggestion = Suggestion.forDatabase(url, LoadOptions.NONE);
        assertThat(suggestion.yaml()).contains("Views are left out, and can be added like tables: cheap");
        loader.with(LoadOption.SKIP_BAD_ROWS, true).load(suggestion.mapping());

        assertThat(g.E().toList().stream()
                        .map(edge -> edge.outVertex().id() + " " + edge.label() + " "
                                + edge.inVertex().id()))
                .containsExactlyInAnyOrder(
                        "it\"em:1 shelf shelf:hall:2", "it\"em:1 spare shelf:hall:1", "it\"em:2 fits it\"em:1");
        assertThat(valuesOf("it\"em:1"))
                .isEqualTo(Map.of(
                        "id",
                        1L,
                        "price",
                        new BigDecimal("9.50"),
                        "added",
                        OffsetDateTime.parse("2021-03-04T00:00Z"),
                        "seen",
                        OffsetDateTime.parse("2021-03-04T05:06:07+02:00"),
                        "sizes",
                        List.of(1, 2),
                        "photo",
                        ByteBuffer.wrap(new byte[] {1, 2}),
                        "note",
                        "",
                        "spare_code",
                        "h1"));
    }

    @Test
    void readsOneSnapshotAndLeavesTheCallersConnectionAsItWas() throws SQLException {
        try (Connection own = DriverManager.getConnection(url)) {
            try (Database database = Database.through(own, new Address(url, null, null))) {
                JdbcTable shelves = new JdbcTable(database, "shelf", database.selectAll("shelf"), ZoneOffset.UTC);
                execute("INSERT INTO shelf VALUES ('attic', 1, 'a1')");
                assertThat(Sample.of(shelves).rows()).hasSize(2);
            }
            assertThat(loader.load(Suggestion.forDatabase(own, LoadOptions.NONE).mapping(), own)
                            .vertices())
                    .isEqualTo(5);
            assertThat(own.getAutoCommit()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:x://host/db?user=a&password=hush",
                "jdbc:x://a:hush@host/db",
                "jdbc:x:db;PWD=hush",
                "jdbc:oracle:thin:a/hush@host"
            })
    void refusesAPasswordInTheAddressWithoutRepeatingIt(String address) {
        assertThatThrownBy(() -> Suggestion.forDatabase(address, LoadOptions.NONE))
                .hasMessageContaining("CAIRN_JDBC_PASSWORD")
                .hasMessageNotContaining("hush");
    }

    @Test
    void asksForADriverAndLetsNoCallConnect() {
        assertThatThrownBy(() -> Suggestion.forDatabase("jdbc:unknown:db", LoadOptions.NONE))
                .hasMessageContaining("--jdbc-driver");
        String yaml = Suggestion.forDatabase(url, LoadOptions.NONE).yaml();
        assertThatThrownBy(() -> g.call("cairn.load", Map.of("files", folder.toString(), "mapping", yaml))
                        .iterate())
                .hasMessageContaining("cannot have a server connect");
    }
}
