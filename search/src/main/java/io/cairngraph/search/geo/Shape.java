package io.cairngraph.search.geo;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Any number of points, lines and polygons. */
public final class Shape extends Region {
    private static final List<Vec> AXES = List.of(
            new Vec(1, 0, 0),
            new Vec(-1, 0, 0),
            new Vec(0, 1, 0),
            new Vec(0, -1, 0),
            new Vec(0, 0, 1),
            new Vec(0, 0, -1));

    private final List<Chain> chains = new ArrayList<>(1);

    /** The rings of each: its shell, then its holes. */
    private final List<List<Chain>> polygons = new ArrayList<>(0);

    Shape() {}

    void addLine(Chain line) {
        chains.add(line);
    }

    void addPolygon(List<Chain> rings) {
        chains.addAll(rings);
        polygons.add(rings);
    }

    /** With the rings of its polygons. */
    List<Chain> chains() {
        return chains;
    }

    public boolean isEmpty() {
        return chains.isEmpty();
    }

    /** Null unless it is one point. */
    public @Nullable Vec point() {
        Arc only = chains.size() == 1 && chains.get(0).arcs().size() == 1
                ? chains.get(0).arcs().get(0)
                : null;
        return only != null && only.from().equals(only.to()) ? only.from() : null;
    }

    /** To its nearest place, which within a polygon is the point itself; infinite if it is empty. */
    double chordTo(Vec point) {
        return encloses(point) ? 0 : chordToChains(point, Double.POSITIVE_INFINITY);
    }

    private double chordToChains(Vec point, double bound) {
        double nearest = bound;
        for (Chain chain : chains) {
            nearest = chain.chordTo(point, nearest);
        }
        return nearest;
    }

    private boolean encloses(Vec point) {
        for (List<Chain> rings : polygons) {
            boolean inside = rings.get(0).encloses(point);
            for (int hole = 1; inside && hole < rings.size(); hole++) {
                inside = !rings.get(hole).encloses(point);
            }
            if (inside) {
                return true;
            }
        }
        return false;
    }

    /** It must not be empty. A coordinate is at its extreme on a chain, or else where its axis meets the sphere. */
    @Override
    Bounds bounds() {
        return Stream.concat(
                        chains.stream().flatMap(chain -> chain.arcs().stream()).map(Arc::bounds),
                        AXES.stream().filter(this::encloses).map(Bounds::of))
                .reduce(Bounds::with)
                .orElseThrow();
    }

    @Override
    boolean touches(Vec point) {
        return encloses(point) || chordToChains(point, 2 * Vec.TOLERANCE) <= Vec.TOLERANCE;
    }

    /** A chain that crosses no ring lies wholly inside or outside. */
    @Override
    boolean touches(Shape other) {
        return other.chains.stream().anyMatch(chain -> encloses(chain.start()))
                || chains.stream()
                        .anyMatch(chain -> other.encloses(chain.start())
                                || other.chains.stream().anyMatch(chain::touches));
    }
}
