package io.cairngraph.search.geo;

import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.util.AssertionFailedException;

/** Reads well-known text, in degrees with the longitude first. */
public final class Wkt {
    /** The parser recurses. */
    private static final int DEEPEST = 16;

    private Wkt() {}

    /** One shape of all the values. Throws {@link IllegalArgumentException}, with the cause, for any that is bad. */
    public static Shape read(List<?> values) {
        Shape shape = new Shape();
        for (Object value : values) {
            if (!(value instanceof String text)) {
                throw new IllegalArgumentException(
                        "a shape is a string in WKT, such as POINT(-97.67 30.19), but this is a "
                                + value.getClass().getSimpleName());
            }
            checkBrackets(text);
            try {
                add(new WKTReader().read(text), shape);
            } catch (ParseException | AssertionFailedException e) {
                throw new IllegalArgumentException("it is not WKT: " + e.getMessage(), e);
            }
        }
        return shape;
    }

    /** The parser stops at the end of the first shape, and would silently lose a second. */
    private static void checkBrackets(String text) {
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            if (unit == '(' && ++depth > DEEPEST) {
                throw new IllegalArgumentException("it nests more than " + DEEPEST + " brackets");
            }
            if (unit == ')' && --depth == 0 && !text.substring(at + 1).isBlank()) {
                throw new IllegalArgumentException("it is not WKT: more follows its end, at character " + (at + 2));
            }
        }
    }

    private static void add(Geometry geometry, Shape shape) {
        if (geometry instanceof GeometryCollection parts) {
            for (int i = 0; i < parts.getNumGeometries(); i++) {
                add(parts.getGeometryN(i), shape);
            }
        } else if (geometry instanceof Polygon polygon && !polygon.isEmpty()) {
            List<Chain> rings = new ArrayList<>(List.of(chain(polygon.getExteriorRing())));
            for (int i = 0; i < polygon.getNumInteriorRing(); i++) {
                if (!polygon.getInteriorRingN(i).isEmpty()) {
                    rings.add(chain(polygon.getInteriorRingN(i)));
                }
            }
            if (rings.stream().anyMatch(Chain::halvesTheSphere)) {
                throw new IllegalArgumentException(
                        "it has a ring around exactly half of the earth, which has no inside");
            }
            shape.addPolygon(rings);
        } else if (!geometry.isEmpty()) {
            shape.addLine(chain(geometry));
        }
    }

    private static Chain chain(Geometry geometry) {
        List<Vec> places = new ArrayList<>();
        for (Coordinate place : geometry.getCoordinates()) {
            places.add(Vec.at(place.getX(), place.getY()));
        }
        return Chain.through(places);
    }
}
