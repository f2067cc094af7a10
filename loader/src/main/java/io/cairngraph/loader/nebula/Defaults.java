package io.cairngraph.loader.nebula;

import java.time.DateTimeException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;

/** The default of a column, which a row gets if it is older than the column. */
final class Defaults {
    /** Stands for a default such as {@code now()}, which NebulaGraph works out anew at each read. */
    static final Object COMPUTED = new Object();

    private static final int CONSTANT = 0;

    private Defaults() {}

    /** Null for no default and for NULL. Throws {@link IllegalArgumentException} if it is damaged. */
    static @Nullable Object of(byte[] expression) {
        if (expression.length == 0) {
            return null;
        }
        try {
            return expression[0] == CONSTANT ? value(Struct.parse(expression, 1)) : COMPUTED;
        } catch (DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException("a column's default is no date, time or duration: " + e.getMessage(), e);
        }
    }

    /** The cases are the fields of NebulaGraph's union {@code Value}. */
    private static @Nullable Object value(Struct union) {
        int kind = union.fields().keySet().stream().findFirst().orElse(1);
        return switch (kind) {
            case 1 -> null;
            case 2 -> union.flag(kind);
            case 3 -> union.number(kind);
            case 4 -> union.decimal(kind);
            case 5 -> PropertyType.text(union.bytes(kind));
            case 6, 8 -> {
                Struct date = union.struct(kind);
                yield PropertyType.dateTime(
                        date.integer(1),
                        date.integer(2),
                        date.integer(3),
                        PropertyType.time(date.integer(4), date.integer(5), date.integer(6), date.integer(7)));
            }
            case 7 -> {
                Struct time = union.struct(kind);
                yield PropertyType.time(time.integer(1), time.integer(2), time.integer(3), time.integer(4));
            }
            case 12, 14 ->
                union.struct(kind).structs(1).stream()
                        .map(Defaults::value)
                        .filter(Objects::nonNull)
                        .toList();
            case 16 -> geography(union.struct(kind)).toText();
            case 17 -> {
                Struct duration = union.struct(kind);
                yield PropertyType.duration(duration.number(1), duration.integer(2), duration.integer(3));
            }
            default -> COMPUTED;
        };
    }

    private static Geometry geography(Struct union) {
        GeometryFactory factory = new GeometryFactory();
        if (union.has(1)) {
            return factory.createPoint(coordinates(List.of(union.struct(1).struct(1)))[0]);
        }
        if (union.has(2)) {
            return factory.createLineString(coordinates(union.struct(2).structs(1)));
        }
        List<LinearRing> rings = union.struct(3).list(1).stream()
                .map(ring -> factory.createLinearRing(coordinates(Struct.structsIn(ring))))
                .toList();
        return rings.isEmpty()
                ? factory.createPolygon()
                : factory.createPolygon(rings.get(0), rings.stream().skip(1).toArray(LinearRing[]::new));
    }

    private static Coordinate[] coordinates(List<Struct> points) {
        return points.stream()
                .map(point -> new Coordinate(point.decimal(1), point.decimal(2)))
                .toArray(Coordinate[]::new);
    }
}
