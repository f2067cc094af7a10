package io.cairngraph.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.geometry.S1Angle;
import com.google.common.geometry.S2;
import com.google.common.geometry.S2Edge;
import com.google.common.geometry.S2EdgeUtil;
import com.google.common.geometry.S2LatLng;
import com.google.common.geometry.S2LatLngRect;
import com.google.common.geometry.S2Loop;
import com.google.common.geometry.S2Point;
import io.cairngraph.ConstraintException;
import io.cairngraph.Index;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The oracle is the S2 library, which shares no code with the index. */
class GeoSearchTest extends WithGraph {
    private static final double RADIUS = 6_371_008.8;

    private final Random random = new Random(4);

    /** Its points, closed if it is a polygon, which then may have a hole. */
    private record Figure(String wkt, List<List<S2Point>> chains, List<S2Loop> loops) {
        boolean encloses(S2Point point) {
            return !loops.isEmpty()
                    && loops.get(0).contains(point)
                    && !(loops.size() > 1 && loops.get(1).contains(point));
        }

        Stream<S2Edge> edges() {
            return chains.stream()
                    .flatMap(chain -> IntStream.range(0, Math.max(1, chain.size() - 1))
                            .mapToObj(i -> new S2Edge(chain.get(i), chain.get(Math.min(i + 1, chain.size() - 1)))));
        }

        double metresTo(S2Point point) {
            return encloses(point)
                    ? 0
                    : RADIUS
                            * edges().mapToDouble(edge -> edge.getStart().equalsPoint(edge.getEnd())
                                            ? point.angle(edge.getStart())
                                            : S2EdgeUtil.getDistance(point, edge.getStart(), edge.getEnd())
                                                    .radians())
                                    .min()
                                    .orElseThrow();
        }

        boolean touches(Figure other) {
            List<S2Edge> others = other.edges().toList();
            return others.stream().anyMatch(edge -> encloses(edge.getStart()))
                    || edges().anyMatch(edge -> other.encloses(edge.getStart())
                            || others.stream()
                                    .anyMatch(second -> S2EdgeUtil.robustCrossing(
                                                    edge.getStart(), edge.getEnd(), second.getStart(), second.getEnd())
                                            > 0));
        }

        /** Whether it holds the box's centre, or the box one of some points that lie under 0.01 radians apart. */
        boolean meets(S2LatLngRect box) {
            return encloses(box.getCenter().toPoint())
                    || edges().anyMatch(edge -> {
                        int steps = 1 + (int) (edge.getStart().angle(edge.getEnd()) / 0.005);
                        return IntStream.rangeClosed(0, steps)
                                .anyMatch(i -> box.contains(S2Point.add(
                                        S2Point.mul(edge.getStart(), steps - i), S2Point.mul(edge.getEnd(), i))));
                    });
        }
    }

    @BeforeEach
    void createIndex() {
        graph.schema().createIndex(Index.onVertices("doc", "shape").asGeo().named("shapes"));
    }

    /** Half of them lie near a pole or the date line. */
    private S2Point place() {
        double latitude = random.nextInt(4) == 0 ? random.nextDouble(80, 90) : random.nextDouble(90);
        double longitude = random.nextInt(3) == 0 ? random.nextDouble(172, 180) : random.nextDouble(180);
        return S2LatLng.fromDegrees(
                        random.nextBoolean() ? latitude : -latitude, random.nextBoolean() ? longitude : -longitude)
                .toPoint();
    }

    private List<S2Point> star(S2Point centre, double size, int corners) {
        S2Point across = S2.ortho(centre);
        S2Point up = S2Point.crossProd(centre, across);
        List<S2Point> ring = new ArrayList<>();
        for (int i = 0; i < corners; i++) {
            double turn = 2 * Math.PI * i / corners;
            double reach = Math.tan(size * random.nextDouble(0.6, 1));
            ring.add(S2Point.normalize(S2Point.add(
                    centre,
                    S2Point.add(
                            S2Point.mul(across, reach * Math.cos(turn)), S2Point.mul(up, reach * Math.sin(turn))))));
        }
        return ring;
    }

    private Figure figure(int kind) {
        S2Point centre = place();
        double size = Math.min(1.5, Math.pow(10, random.nextDouble(-2.5, 0.3)));
        List<S2Point> points = kind == 0 ? List.of(centre) : star(centre, size, random.nextInt(3) == 0 ? 40 : 5);
        if (kind < 2) {
            return new Figure((kind == 0 ? "POINT" : "LINESTRING") + text(points), List.of(points), List.of());
        }
        List<List<S2Point>> rings = kind == 2 ? List.of(points) : List.of(points, star(centre, size / 3, 4));
        List<S2Loop> loops = rings.stream().map(S2Loop::new).toList();
        for (List<S2Point> ring : rings) {
            ring.add(ring.get(0));
            if (random.nextBoolean()) {
                Collections.reverse(ring);
            }
        }
        return new Figure(
                rings.stream().map(GeoSearchTest::text).collect(Collectors.joining(",", "POLYGON(", ")")),
                rings,
                loops);
    }

    private static String text(List<S2Point> points) {
        return points.stream()
                .map(S2LatLng::new)
                .map(place -> place.lngDegrees() + " " + place.latDegrees())
                .collect(Collectors.joining(",", "(", ")"));
    }

    @Test
    void agreesWithBruteForce() {
        List<Figure> all = IntStream.range(0, 2600)
                .mapToObj(i -> figure(i < 2000 ? 0 : 1 + i % 3))
                .toList();
        IntStream.range(0, all.size()).forEach(i -> add(i, "shape", all.get(i).wkt()));
        graph.tx().commit();
        Function<Predicate<Figure>, List<Object>> where = test -> IntStream.range(0, all.size())
                .filter(i -> test.test(all.get(i)))
                .mapToObj(i -> (Object) i)
                .toList();
        for (int round = 0; round < 20; round++) {
            S2Point place = place();
            String near = "POINT" + text(List.of(place));
            double[] metres =
                    all.stream().mapToDouble(figure -> figure.metresTo(place)).toArray();
            double[] sorted = DoubleStream.of(metres).sorted().toArray();
            List<Hit> nearest = Search.geo("shapes").near(near).limit(80).in(graph);
            assertThat(nearest).hasSize(80);
            for (int i = 0; i < nearest.size(); i++) {
                assertThat(nearest.get(i).distance())
                        .isCloseTo(sorted[i], within(0.001))
                        .isCloseTo(metres[(int) nearest.get(i).element().id()], within(0.001));
            }

            double radius = Math.pow(10, random.nextDouble(4, 7.35));
            assertThat(Set.copyOf(
                            ids(Search.geo("shapes").near(near).radius(radius).in(graph))))
                    .isEqualTo(Set.copyOf(where.apply(figure -> figure.metresTo(place) <= radius)));

            Figure area = figure(2 + round % 2);
            assertThat(ids(Search.geo("shapes").polygon(area.wkt()).in(graph))).isEqualTo(where.apply(area::touches));

            double west = new S2LatLng(place).lngDegrees();
            double east = Math.IEEEremainder(west + Math.pow(360, random.nextDouble()), 360);
            double south = Math.max(-90, new S2LatLng(place).latDegrees() - 8);
            double north = Math.min(90, south + random.nextDouble(40));
            S2LatLngRect box = new S2LatLngRect(S2LatLng.fromDegrees(south, west), S2LatLng.fromDegrees(north, east));
            S2LatLngRect wider = box.expandedByDistance(S1Angle.radians(0.01));
            assertThat(ids(Search.geo("shapes").box(west, south, east, north).in(graph)))
                    .containsAll(where.apply(figure -> figure.meets(box)))
                    .allMatch(id -> all.get((int) id).meets((int) id < 2000 ? box : wider));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            box:[170, -10, -170, 10]                                | east west seam line
            box:[-180, -1, -179.9, 1]                               | seam line
            box:[10, 20, 10, 20]                                    | corner
            box:[0, 0, 10, 20]                                      | corner
            box:[50, 89, 60, 90]                                    | pole cap
            box:[-180, -90, 180, 90]                                | east west seam pole corner cap line arc
            box:[-1, 70, 1, 75]                                     | arc
            box:[-1, 59, 1, 61]                                     |
            near:[180, 0], radius:0                                 | seam line
            near:'POINT(-179.5 0)', radius:112000                   | east west seam line
            near:[-70, 90], radius:1                                | pole cap
            near:[179, 0], limit:1, box:[0, 10, 20, 30]             | corner
            polygon:'POLYGON((0 0, 10 0, 10 30, 0 30, 0 0))'        | corner
            polygon:'POLYGON((179 -1, -179 -1, -179 1, 179 1, 179 -1))' | east west seam line
            polygon:'LINESTRING(100 0, 120 0)'                      |
            """)
    void handlesBoundariesTheDateLineAndThePoles(String parameters, String expected) {
        add("east", "shape", "POINT(179.5 0)");
        add("west", "shape", "point z (-179.5 0 12)");
        add("seam", "shape", "POINT(180 0)");
        add("pole", "shape", "POINT(0 90)");
        add("corner", "shape", "GEOMETRYCOLLECTION(MULTIPOINT((10 20), (-60 -60)))");
        add("cap", "shape", "POLYGON((0 85, 120 85, -120 85, 0 85))");
        add("line", "shape", "LINESTRING(175 0, -175 0)");
        add("arc", "shape", "LINESTRING(-60 60, 60 60)");
        add("empty", "shape", "POINT EMPTY");
        for (String source : List.of("g", "g.V()")) {
            assertThat(run(source + ".call('cairn.search.geo', [index:'shapes', " + parameters
                            + "]).select('element').id()"))
                    .containsExactlyInAnyOrder(expected == null ? new Object[0] : expected.split(" ", -1));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POINT(1)                                | it is not WKT: Expected number but found ')'
            PIONT(1 2)                              | Unknown geometry type
            POINT(1 2) POINT(3 4)                   | more follows its end
            POINT(30 100)                           | the latitude 100.0 is not between -90 and 90
            POINT(NaN 1)                            | the longitude NaN
            POLYGON((0 0, 1 0, 1 1, 0 1))           | do not form a closed linestring
            LINESTRING(0 0, 180 0)                  | lie opposite each other
            POLYGON((0 0, 120 0, -120 0, 0 0))      | exactly half of the earth
            ((((((((((((((((((((((((                | nests more than
            """)
    void refusesBadShapesAndWritesNothing(String wkt, String cause) {
        assertThatThrownBy(() -> add(1, "shape", wkt))
                .isInstanceOf(ConstraintException.class)
                .hasMessageStartingWith("The geo index shapes cannot take this value of shape: ")
                .hasMessageContaining(cause);
        graph.tx().commit();
        assertThat(g.V().toList()).isEmpty();
        assertThatThrownBy(() -> Search.geo("shapes").polygon(wkt)).hasMessageContaining(cause);
    }

    @Test
    void anElementWithSeveralShapesIsFoundOnceByItsNearest() {
        add(1, "shape", "POINT(0 0)", "shape", "POINT(0 1)");
        graph.tx().commit();
        assertThat(Search.geo("shapes").near(0, 2).in(graph))
                .singleElement()
                .satisfies(hit -> assertThat(hit.distance()).isCloseTo(111_195.08, within(0.01)));
    }
}
