package io.cairngraph.search.geo;

/** A box in space, along the axes. */
record Bounds(Vec min, Vec max) {
    static final Bounds EVERYTHING = new Bounds(new Vec(-2, -2, -2), new Vec(2, 2, 2));

    static Bounds of(Vec point) {
        return new Bounds(point, point);
    }

    Bounds with(Bounds other) {
        return new Bounds(
                new Vec(
                        Math.min(min.x(), other.min.x()),
                        Math.min(min.y(), other.min.y()),
                        Math.min(min.z(), other.min.z())),
                new Vec(
                        Math.max(max.x(), other.max.x()),
                        Math.max(max.y(), other.max.y()),
                        Math.max(max.z(), other.max.z())));
    }

    Bounds widened(double margin) {
        Vec step = new Vec(margin, margin, margin);
        return new Bounds(min.minus(step), max.plus(step));
    }

    boolean meets(Vec otherMin, Vec otherMax) {
        return otherMin.x() <= max.x()
                && otherMax.x() >= min.x()
                && otherMin.y() <= max.y()
                && otherMax.y() >= min.y()
                && otherMin.z() <= max.z()
                && otherMax.z() >= min.z();
    }

    /** Nothing within is nearer to the point than this. */
    double chordTo(Vec point) {
        return new Vec(
                        gap(point.x(), min.x(), max.x()),
                        gap(point.y(), min.y(), max.y()),
                        gap(point.z(), min.z(), max.z()))
                .length();
    }

    private static double gap(double value, double from, double to) {
        return value < from ? from - value : value > to ? value - to : 0;
    }
}
