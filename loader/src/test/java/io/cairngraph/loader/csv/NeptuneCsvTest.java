package io.cairngraph.loader.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.loader.LoadFixture;
import io.cairngraph.loader.LoadSummary;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NeptuneCsvTest extends LoadFixture {
    @Test
    void readsEveryTypeWithEdgeFilesNamedFirst() {
        loader.load(
                file("a.csv", "~id,~from,~to,~label,weight:Double\ne1,v1,v2,knows,0.5\ne2,v2,v1,,\n"),
                file("b.csv", """
                        name,~id,~label,ok:Bool,b:Byte,s:short,i:INT,l:Long,f:Float,d:Double,on:Date,a\\:b:String
                        " Ada ", v1 ,person,TRUE,-1,2,3,4,0.1,-Infinity,2020-02-29T10:15,x
                        "",v2,,,,,"",,,,,
                        """));

        assertThat(valuesOf("v1"))
                .isEqualTo(Map.of(
                        "name",
                        " Ada ",
                        "ok",
                        true,
                        "b",
                        (byte) -1,
                        "s",
                        (short) 2,
                        "i",
                        3,
                        "l",
                        4L,
                        "f",
                        0.1f,
                        "d",
                        Double.NEGATIVE_INFINITY,
                        "on",
                        OffsetDateTime.parse("2020-02-29T10:15Z"),
                        "a:b",
                        "x"));
        assertThat(valuesOf("v2")).isEqualTo(Map.of("name", ""));
        assertThat(g.V("v2").label().next()).isEqualTo("vertex");
        assertThat(g.V("v1").outE("knows").hasId("e1").values("weight").toList())
                .containsExactly(0.5);
        assertThat(g.V("v1").inE().label().toList()).containsExactly("edge");
    }

    @Test
    void mergesRowsThatShareAnId() {
        LoadSummary summary = loader.load(
                file("more.csv", "~id,tags:String[],age:Int(single)\nv1,b;c\\;d,36\n"),
                file("people.csv", "~id,~label,tags\nv1,person;author,a\nv1,poet,b\n"),
                file("edges.csv", "~id,~from,~to,x:Int,y:Int\ne,v1,v1,1,\ne,v1,v1,,2\n"));

        assertThat(g.V().label().toList()).containsExactly("person");
        assertThat(g.V().values("labels").toList()).containsExactly("person", "author", "poet");
        assertThat(g.V().values("tags").toList()).containsExactly("a", "b", "c;d");
        assertThat(g.E().valueMap().toList()).containsExactly(Map.of("x", 1, "y", 2));
        assertThat(summary.details()).containsEntry("rows merged into earlier vertices", 2L);
    }

    @Test
    void keepsEachMemberOfALongArrayOnce() {
        String cell = IntStream.range(0, 20_000)
                .mapToObj(i -> String.valueOf(i % 10_000))
                .collect(Collectors.joining(";"));

        loader.load(file("v.csv", "~id,n:Int[]\nv," + cell));

        assertThat(g.V().values("n").toList())
                .isEqualTo(IntStream.range(0, 10_000).boxed().toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            ~id,n:Int(single)/v,1/v,2    | line 3, column 2 "n:Int(single)": the single property "n" is given twice
            ~id,n:Byte/v,300             | line 2, column 2 "n:Byte": "300" is not a whole number from -128 to 127
            ~id,n:Float/v,1e60           | "1e60" is not a float
            ~id,n:Double/v,2d            | "2d" is not a double
            ~id,ok:Bool/v,yes            | "yes" is not true or false
            ~id,on:Date/v,2021-02-29     | is not a date
            ~id,n/,1                     | line 2, column 1 "~id": the cell is empty
            ~id,n:Integr/v,1             | line 1: the type "Integr" is none of
            ~id,n:Int(single)[]/v,1      | a single property has one
            ~id,~from,~to,n:Int[]        | an edge's property has one
            ~id,~from/e,v                | the header has no ~to column
            ~id,~lable/v,x               | starts with ~
            ~id,~from,~to/e,JFK,LHR      | line 2, column 2 "~from": "JFK" matches no vertex
            """)
    void refusesWhatItWouldHaveToGuess(String lines, String message) {
        assertRefused(loader, file("x.csv", lines.replace('/', '\n'))).hasMessageContaining(message);
    }

    @Test
    void dropsSpacesAroundQuotedCellsToo() {
        loader.load(
                file("v.csv", "~id, name:String, \"tags:String[]\" , ~label\n\"v1\" , \"Ada, A.\", \"a;b\", person\n"));
        assertThat(g.V("v1").hasLabel("person").values("name").toList()).containsExactly("Ada, A.");
        assertThat(g.V("v1").values("tags").toList()).containsExactly("a", "b");
    }
}
