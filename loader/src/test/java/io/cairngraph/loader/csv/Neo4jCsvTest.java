package io.cairngraph.loader.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.LoadFixture;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class Neo4jCsvTest extends LoadFixture {
    @Test
    void keepsIdSpacesApartAndTakesLabelsFromFileNames() {
        loader.load(
                file("Person_livesIn_City.csv", ":START_ID(Person)|:END_ID(City)\n1|1\n"),
                file("Person.csv", "id:ID(Person){id-type:long}|name\n1| Ada\n"),
                file("City.csv", ":ID(City)|skip:IGNORE\n1|x\n"));

        assertThat(g.V("Person:1")
                        .hasLabel("Person")
                        .out("livesIn")
                        .hasLabel("City")
                        .id()
                        .toList())
                .containsExactly("City:1");
        assertThat(valuesOf("Person:1")).isEqualTo(Map.of("id", 1L, "name", " Ada"));
        assertThat(valuesOf("City:1")).isEmpty();
    }

    @Test
    void readsArraysTimesPointsAndVectors() {
        loader.load(file("n.csv", """
                :ID,:LABEL,n:int[],at:datetime{timezone:Europe/Stockholm},zoned:datetime,long:duration,short:duration,mixed:duration,p:point{crs:WGS-84},"v:vector{coordinateType:float,dimensions:2}",f:float
                a,Person;Actor,1;2;1,2018-05-10T10:30,2018-01-10T10:30[Europe/Berlin],P1Y2M3D,P1DT2H,P1MT1S,"{latitude:55.6, longitude:12.9}",0.5;1,0.1
                """));

        assertThat(valuesOf("a"))
                .containsAllEntriesOf(Map.of(
                        "n", List.of(1, 2, 1),
                        "at", OffsetDateTime.parse("2018-05-10T10:30+02:00"),
                        "zoned", OffsetDateTime.parse("2018-01-10T10:30+01:00"),
                        "long", Period.of(0, 14, 3),
                        "short", Duration.ofHours(26),
                        "mixed", "P1MT1S",
                        "p", "POINT (12.9 55.6)",
                        "v", List.of(0.5f, 1f),
                        "f", 0.1));
        assertThat(g.V().hasLabel("Person").values("labels").toList()).containsExactly("Person", "Actor");
    }

    @Test
    void appliesAHeaderFileToThePartsNamedAfterIt() {
        file("in/movies_header.csv", "id:ID;title;:LABEL\n");
        file("in/movies-part1.csv", "m1;Up;Movie\n");
        file("in/movies-part2.csv", "#2;Down;Movie\n");

        loader.load(folder.resolve("in"));

        assertThat(g.V().hasLabel("Movie").values("title").toList()).containsExactlyInAnyOrder("Up", "Down");
    }

    @Test
    void joinsTheColumnsOfACompositeId() {
        loader.load(
                file("n.csv", "first:ID,last:ID\nAda,King\nAl,Roe\n"),
                file("r.csv", ":START_ID,:END_ID,:TYPE\nAdaKing,AlRoe,KNOWS\n"));

        assertThat(g.V().has("first", "Ada").out("KNOWS").values("last").toList())
                .containsExactly("Roe");
    }

    @Test
    void dropsSpacesWhereTheHeaderHasThemToo() {
        loader.load(file("n.csv", ":ID, name\n   \na, Ada\n"));

        assertThat(valuesOf("a")).isEqualTo(Map.of("name", "Ada"));
    }

    @Test
    void refusesARepeatedId() {
        assertRefused(loader, file("n.csv", ":ID\na\na\n"))
                .hasMessageContaining("line 3")
                .hasMessageContaining("earlier vertex");
    }
}
