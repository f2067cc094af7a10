package io.cairngraph.search.geo;

import java.util.List;
import java.util.stream.Stream;

/** The places between two meridians and two parallels. It crosses the date line if its west is east of its east. */
public final class Box extends Region {
    private final double west;
    private final double width;
    private final double south;
    private final double north;
    private final List<Chain> sides;

    /** Takes degrees, and throws {@link IllegalArgumentException} for any that make no box. */
    public Box(double west, double south, double east, double north) {
        this.sides = List.of(side(west, south, north), side(east, south, north));
        if (south > north) {
            throw new IllegalArgumentException("its south, " + south + ", lies north of its north, " + north);
        }
        this.west = Math.toRadians(west);
        this.width = Math.toRadians(east < west ? east - west + 360 : east - west);
        this.south = Math.toRadians(south);
        this.north = Math.toRadians(north);
    }

    /** In two arcs, since one cannot lead from pole to pole. */
    private static Chain side(double longitude, double south, double north) {
        Vec start = Vec.at(longitude, south);
        Vec end = Vec.at(longitude, north);
        return Chain.through(List.of(start, Vec.at(longitude, (south + north) / 2), end));
    }

    private boolean spans(double longitude) {
        double offset = longitude - west + Vec.TOLERANCE;
        return offset - 2 * Math.PI * Math.floor(offset / (2 * Math.PI)) <= width + 2 * Vec.TOLERANCE;
    }

    /** A coordinate is at its extreme in a corner, or where the equator or the meridian of an axis passes. */
    @Override
    Bounds bounds() {
        Bounds bounds = Bounds.of(sides.get(0).start());
        for (double latitude : new double[] {south, north, Math.max(south, Math.min(north, 0))}) {
            for (double longitude : new double[] {west, west + width, 0, Math.PI / 2, Math.PI, -Math.PI / 2}) {
                if (spans(longitude)) {
                    double radius = Math.cos(latitude);
                    bounds = bounds.with(Bounds.of(
                            new Vec(radius * Math.cos(longitude), radius * Math.sin(longitude), Math.sin(latitude))));
                }
            }
        }
        return bounds.widened(2 * Vec.TOLERANCE);
    }

    @Override
    boolean touches(Vec point) {
        double fromAxis = Math.sqrt(point.x() * point.x() + point.y() * point.y());
        double latitude = Math.atan2(point.z(), fromAxis);
        return latitude >= south - Vec.TOLERANCE
                && latitude <= north + Vec.TOLERANCE
                && (fromAxis <= Vec.TOLERANCE || spans(Math.atan2(point.y(), point.x())));
    }

    @Override
    boolean touches(Shape shape) {
        return shape.touches(sides.get(0).start())
                || shape.chains().stream()
                        .anyMatch(chain -> touches(chain.start())
                                || sides.stream().anyMatch(chain::touches)
                                || chain.arcs().stream().anyMatch(this::isEnteredBy));
    }

    private boolean isEnteredBy(Arc arc) {
        return touches(arc.to())
                || Stream.concat(arc.at(Math.sin(south)).stream(), arc.at(Math.sin(north)).stream())
                        .anyMatch(point -> spans(Math.atan2(point.y(), point.x())));
    }
}
