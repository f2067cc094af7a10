package io.cairngraph.search.geo;

import java.util.ArrayList;
import java.util.List;

/**
 * The shorter way between two places, along a great circle.
 *
 * @param pole at right angles to both, and of length 1; zero if they are one place
 */
record Arc(Vec from, Vec to, Vec pole) {
    static Arc between(Vec from, Vec to) {
        // The same direction as from × to, which loses its digits where the two are close.
        return new Arc(from, to, from.plus(to).cross(to.minus(from)).unit());
    }

    double chordTo(Vec point) {
        if (pole.cross(from).dot(point) > 0 && to.cross(pole).dot(point) > 0) {
            double sine = Math.min(1, Math.abs(pole.dot(point)));
            return sine * Math.sqrt(2 / (1 + Math.sqrt(1 - sine * sine)));
        }
        return Math.min(from.chordTo(point), to.chordTo(point));
    }

    boolean touches(Arc other) {
        int side = side(other.from);
        boolean crosses = side != 0 && side(other.to) == -side && other.side(to) == side && other.side(from) == -side;
        return crosses
                || Math.min(
                                Math.min(chordTo(other.from), chordTo(other.to)),
                                Math.min(other.chordTo(from), other.chordTo(to)))
                        <= Vec.TOLERANCE;
    }

    /** 0 where rounding could decide, so that two arcs of one great circle never seem to cross. */
    private int side(Vec point) {
        double height = pole.dot(point);
        return Math.abs(height) < Vec.TOLERANCE / 100 ? 0 : height > 0 ? 1 : -1;
    }

    /** Where it passes a latitude, given as its sine. */
    List<Vec> at(double height) {
        Vec ahead = pole.cross(from);
        double peak = Math.atan2(ahead.z(), from.z());
        double spread = Math.acos(height / Math.hypot(ahead.z(), from.z()));
        List<Vec> found = new ArrayList<>(2);
        for (double angle : new double[] {peak - spread, peak + spread}) {
            Vec point = from.times(Math.cos(angle)).plus(ahead.times(Math.sin(angle)));
            // Also false for NaN, where the great circle never gets there.
            if (chordTo(point) <= Vec.TOLERANCE) {
                found.add(point);
            }
        }
        return found;
    }

    /** It bulges beyond the straight line between its ends by at most this much. */
    Bounds bounds() {
        return Bounds.of(from).with(Bounds.of(to)).widened(1 - from.plus(to).length() / 2 + Vec.TOLERANCE);
    }

    /** The signed area of the triangle that two places make with the point opposite a third. */
    static double areaOpposite(Vec point, Vec from, Vec to) {
        Vec first = from.minus(point);
        Vec second = to.minus(point);
        return 2 * Math.atan2(-point.dot(first.cross(second)), first.dot(second));
    }
}
