package io.cairngraph.search.geo;

/** A part of the earth to search in. Its boundary belongs to it. */
public abstract class Region {
    Region() {}

    abstract Bounds bounds();

    abstract boolean touches(Vec point);

    abstract boolean touches(Shape shape);
}
