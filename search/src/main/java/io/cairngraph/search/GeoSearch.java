package io.cairngraph.search;

import io.cairngraph.IndexType;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.search.geo.Box;
import io.cairngraph.search.geo.Places;
import io.cairngraph.search.geo.Region;
import io.cairngraph.search.geo.Shape;
import io.cairngraph.search.geo.Vec;
import io.cairngraph.search.geo.Wkt;
import io.cairngraph.search.index.LuceneIndex;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/**
 * A search for the shapes that touch a box or a polygon, or are near a place, or both. With a place, the nearest come
 * first. Coordinates are in degrees, and distances in metres on a sphere.
 */
public final class GeoSearch extends Search<GeoSearch> {
    private @Nullable Vec near;
    private @Nullable Region region;
    private double radius = Double.POSITIVE_INFINITY;

    GeoSearch(String index) {
        super(IndexType.GEO, index);
    }

    public GeoSearch near(double longitude, double latitude) {
        near = checked("place", () -> Vec.at(longitude, latitude));
        return this;
    }

    /** Takes a point in WKT. */
    public GeoSearch near(String point) {
        near = checked("place", () -> Wkt.read(List.of(point))).point();
        if (near == null) {
            throw new IllegalArgumentException("The search's place must be one point, such as POINT(-97.67 30.19).");
        }
        return this;
    }

    /** Around the place. */
    public GeoSearch radius(double metres) {
        if (!(metres >= 0)) {
            throw new IllegalArgumentException("The search's radius must be 0 or more metres, but is " + metres + ".");
        }
        radius = metres;
        return this;
    }

    /** A box whose west is greater than its east crosses the date line. */
    public GeoSearch box(double west, double south, double east, double north) {
        return within(checked("box", () -> new Box(west, south, east, north)));
    }

    /** Takes WKT, which may also be any other shape. */
    public GeoSearch polygon(String shape) {
        Shape read = checked("polygon", () -> Wkt.read(List.of(shape)));
        if (read.isEmpty()) {
            throw new IllegalArgumentException("The search's polygon is empty.");
        }
        return within(read);
    }

    private GeoSearch within(Region wanted) {
        if (region != null) {
            throw new IllegalArgumentException("A search takes one box or one polygon, not both.");
        }
        region = wanted;
        return this;
    }

    private static <V> V checked(String what, Supplier<V> read) {
        try {
            return read.get();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The search's " + what + " is wrong: " + e.getMessage() + ".", e);
        }
    }

    @Override
    GeoSearch self() {
        return this;
    }

    @Override
    int defaultLimit() {
        return region == null && Double.isInfinite(radius) ? DEFAULT_LIMIT : Integer.MAX_VALUE;
    }

    @Override
    void run(Run run) {
        if (near == null && (region == null || Double.isFinite(radius))) {
            throw new IllegalArgumentException("A geo search needs near, box or polygon, and a radius needs near.");
        }
        Places places = new Places(run.definition(), run.transaction(), region, near, radius, run.best());
        Collection<Locator> among = run.among();
        if (among != null) {
            places.among(among);
        } else {
            run.read(places::search);
        }
    }

    @Override
    Hit hit(LuceneIndex index, Element element, double rank) {
        return new Hit(element, Double.NaN, near == null ? Double.NaN : Vec.metres(Math.abs(rank)));
    }
}
