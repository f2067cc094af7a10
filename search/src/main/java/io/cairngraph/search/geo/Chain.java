package io.cairngraph.search.geo;

import java.util.ArrayList;
import java.util.List;

/** A line, a ring or a lone point: arcs end to end, halved again and again so that a test passes over the far ones. */
final class Chain {
    private static final int LONGEST_LEAF = 8;

    /** Up to this chord, a cap that holds the ends of some arcs is sure to hold the arcs. */
    private static final double LARGEST_CAP = 1;

    private final List<Arc> arcs;
    private final List<Chain> halves;
    private final Vec centre;
    private final double radius;

    /** The signed area between the arcs and the direct way from their start to their end. */
    private final double sliver;

    private Chain(List<Arc> arcs) {
        int middle = arcs.size() / 2;
        this.arcs = arcs;
        this.halves = arcs.size() <= LONGEST_LEAF
                ? List.of()
                : List.of(new Chain(arcs.subList(0, middle)), new Chain(arcs.subList(middle, arcs.size())));
        this.centre = arcs.get(middle).from();
        double farthest = centre.chordTo(start());
        for (Arc arc : arcs) {
            farthest = Math.max(farthest, centre.chordTo(arc.to()));
        }
        this.radius = (farthest > LARGEST_CAP ? 2 : farthest) + Vec.TOLERANCE;
        Vec opposite = start().times(-1);
        double area = halves.isEmpty() ? fan(opposite) : Arc.areaOpposite(opposite, centre, end());
        for (Chain half : halves) {
            area += half.sliver;
        }
        this.sliver = area;
    }

    /** Takes at least one place. */
    static Chain through(List<Vec> places) {
        List<Arc> arcs = new ArrayList<>();
        for (int i = places.size() == 1 ? 0 : 1; i < places.size(); i++) {
            Vec from = places.get(Math.max(0, i - 1));
            if (from.plus(places.get(i)).length() < 1e-9) {
                throw new IllegalArgumentException("its points " + i + " and " + (i + 1)
                        + " lie opposite each other on the earth, so no one way between them is the shortest");
            }
            arcs.add(Arc.between(from, places.get(i)));
        }
        return new Chain(arcs);
    }

    List<Arc> arcs() {
        return arcs;
    }

    Vec start() {
        return arcs.get(0).from();
    }

    private Vec end() {
        return arcs.get(arcs.size() - 1).to();
    }

    /** The chord to its nearest place, or a bound if that is less. */
    double chordTo(Vec point, double bound) {
        double nearest = bound;
        if (centre.chordTo(point) - radius < bound) {
            for (Chain half : halves) {
                nearest = half.chordTo(point, nearest);
            }
            for (int i = 0; halves.isEmpty() && i < arcs.size(); i++) {
                nearest = Math.min(nearest, arcs.get(i).chordTo(point));
            }
        }
        return nearest;
    }

    boolean touches(Chain other) {
        if (centre.chordTo(other.centre) > radius + other.radius) {
            return false;
        }
        if (arcs.size() < other.arcs.size()) {
            return other.touches(this);
        }
        if (!halves.isEmpty()) {
            return halves.get(0).touches(other) || halves.get(1).touches(other);
        }
        return arcs.stream().anyMatch(arc -> other.arcs.stream().anyMatch(arc::touches));
    }

    /** Whether a point lies in the smaller of the two parts into which this ring cuts the sphere. */
    boolean encloses(Vec point) {
        return areaWithout(point) > 2 * Math.PI;
    }

    /** Whether this ring has no smaller side. */
    boolean halvesTheSphere() {
        return radius > 2 && Math.abs(areaWithout(new Vec(0.3, 0.5, 0.7).unit()) - 2 * Math.PI) < 1e-9;
    }

    /** The triangles from the opposite point to a ring's arcs add up to the side of the ring that the point is not on. */
    private double areaWithout(Vec point) {
        return Math.abs(area(point));
    }

    private double area(Vec point) {
        if (centre.chordTo(point) > radius) {
            return Arc.areaOpposite(point, start(), end()) + sliver;
        }
        return halves.isEmpty()
                ? fan(point)
                : halves.get(0).area(point) + halves.get(1).area(point);
    }

    private double fan(Vec point) {
        double area = 0;
        for (Arc arc : arcs) {
            area += Arc.areaOpposite(point, arc.from(), arc.to());
        }
        return area;
    }
}
