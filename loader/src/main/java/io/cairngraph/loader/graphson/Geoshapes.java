package io.cairngraph.loader.graphson;

import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.TextType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** JanusGraph's geoshapes, which are GeoJSON with a circle added, as WKT. */
final class Geoshapes {
    /** By the mean radius of the earth that JanusGraph uses. */
    private static final double KILOMETRES_PER_DEGREE = 6371.0087714 * Math.PI / 180;

    private Geoshapes() {}

    static String toWkt(@Nullable Object decoded) {
        Map<?, ?> shape = Json.object(decoded);
        if (shape.containsKey("geometry")) {
            return toWkt(shape.get("geometry"));
        }
        Object coordinates = shape.get("coordinates");
        String type = shape.containsKey("type") ? String.valueOf(shape.get("type")) : "Point";
        return switch (type) {
            case "Point" -> "POINT " + point(coordinates);
            case "MultiPoint" -> "MULTIPOINT " + list(coordinates, Geoshapes::point);
            case "LineString", "Polygon", "MultiLineString", "MultiPolygon" ->
                type.toUpperCase(Locale.ROOT) + " " + positions(coordinates);
            case "GeometryCollection" -> "GEOMETRYCOLLECTION " + list(shape.get("geometries"), Geoshapes::toWkt);
            // WKT has no circle. This is how JanusGraph and Spatial4j write and read one.
            case "Circle" ->
                "BUFFER (POINT " + point(coordinates) + ", "
                        + plain(number(shape.get("radius")) / KILOMETRES_PER_DEGREE) + ")";
            default -> throw new IllegalArgumentException(TextType.quote(type) + " is no known kind of geoshape");
        };
    }

    private static String point(@Nullable Object position) {
        return "(" + positions(position) + ")";
    }

    private static String positions(@Nullable Object nested) {
        List<?> items = Json.array(nested);
        return items.isEmpty() || items.get(0) instanceof List
                ? list(items, Geoshapes::positions)
                : items.stream().map(item -> plain(number(item))).collect(Collectors.joining(" "));
    }

    private static String list(@Nullable Object json, Function<@Nullable Object, String> each) {
        List<?> items = Json.array(json);
        return items.isEmpty() ? "EMPTY" : items.stream().map(each).collect(Collectors.joining(", ", "(", ")"));
    }

    private static double number(@Nullable Object value) {
        return (Double) TextType.DOUBLE.parse(String.valueOf(value));
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
