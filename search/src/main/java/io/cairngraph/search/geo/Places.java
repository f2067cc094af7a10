package io.cairngraph.search.geo;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchRow;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.search.index.Best;
import io.cairngraph.search.index.Leaf;
import io.cairngraph.search.index.Scope;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.document.DoublePoint;
import org.apache.lucene.index.PointValues;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shapes that touch a region, lie within a distance of a place, or both. A shape's score is its chord to that
 * place, negated, or 0 if there is no place. The trees only nominate: each shape is tested exactly.
 */
public final class Places {
    private static final int VEC_BYTES = 3 * Double.BYTES;

    private final IndexDefinition index;
    private final Transaction transaction;
    private final @Nullable Region region;
    private final Bounds bounds;
    private final @Nullable Vec near;
    private final double radius;
    private final Best best;
    private long turns;

    /** @param metres from {@code near}; infinite for any distance */
    public Places(
            IndexDefinition index,
            Transaction transaction,
            @Nullable Region region,
            @Nullable Vec near,
            double metres,
            Best best) {
        this.index = index;
        this.transaction = transaction;
        this.region = region;
        this.bounds = region == null ? Bounds.EVERYTHING : region.bounds();
        this.near = near;
        this.radius = Vec.chord(metres) + Vec.TOLERANCE;
        this.best = best;
    }

    /** Tests each of some elements, which the transaction sees. */
    public void among(Collection<Locator> elements) {
        elements.forEach(this::test);
    }

    public void search(Scope scope) throws IOException {
        for (Leaf leaf : scope.leaves()) {
            for (String field : List.of(GeoLayout.POINT, GeoLayout.BOUNDS)) {
                PointValues values = leaf.reader().getPointValues(field);
                if (values != null) {
                    new Walk(leaf, field.equals(GeoLayout.POINT)).descend(values.getPointTree());
                }
            }
        }
    }

    /** Nothing farther can get in. Negative once an unranked search has enough. */
    private double reach() {
        return near == null && best.isFull() ? -1 : Math.min(radius, -best.floor());
    }

    private void test(Locator element) {
        Scope.checkInterrupt(++turns);
        Shape shape =
                Wkt.read(SearchRow.read(transaction, index, element).values().get(0));
        if (!shape.isEmpty() && (region == null || region.touches(shape))) {
            double chord = near == null ? 0 : shape.chordTo(near);
            if (chord <= reach()) {
                best.offer(element, -chord);
            }
        }
    }

    private static Vec decode(byte[] packed, int from) {
        return new Vec(
                DoublePoint.decodeDimension(packed, from),
                DoublePoint.decodeDimension(packed, from + Double.BYTES),
                DoublePoint.decodeDimension(packed, from + 2 * Double.BYTES));
    }

    /** Goes down one tree, into the nearer half first, so that the reach has shrunk by the time of the farther. */
    private final class Walk implements PointValues.IntersectVisitor {
        private final Leaf leaf;
        private final boolean points;

        Walk(Leaf leaf, boolean points) {
            this.leaf = leaf;
            this.points = points;
        }

        void descend(PointValues.PointTree tree) throws IOException {
            double least = least(tree.getMinPackedValue(), tree.getMaxPackedValue());
            if (least > reach()) {
                return;
            }
            if (!tree.moveToChild()) {
                tree.visitDocValues(this);
                return;
            }
            if (near == null || least(tree.getMinPackedValue(), tree.getMaxPackedValue()) <= least) {
                descend(tree);
                tree.moveToSibling();
                descend(tree);
            } else {
                // A tree is read only forward.
                PointValues.PointTree left = tree.clone();
                tree.moveToSibling();
                descend(tree);
                descend(left);
            }
            tree.moveToParent();
        }

        /** The least chord that a shape in a cell can have; infinite if none can touch the region. */
        private double least(byte[] minPacked, byte[] maxPacked) {
            Vec min = decode(minPacked, 0);
            Vec max = decode(maxPacked, points ? 0 : VEC_BYTES);
            if (!bounds.meets(min, max)) {
                return Double.POSITIVE_INFINITY;
            }
            return near == null ? 0 : new Bounds(min, max).chordTo(near) - Vec.TOLERANCE;
        }

        @Override
        public PointValues.Relation compare(byte[] minPacked, byte[] maxPacked) {
            return least(minPacked, maxPacked) > reach()
                    ? PointValues.Relation.CELL_OUTSIDE_QUERY
                    : PointValues.Relation.CELL_CROSSES_QUERY;
        }

        @Override
        public void visit(int document, byte[] packed) throws IOException {
            Scope.checkInterrupt(++turns);
            if (points) {
                Vec point = decode(packed, 0);
                double chord = near == null ? 0 : near.chordTo(point);
                if (chord <= reach() && (region == null || (bounds.meets(point, point) && region.touches(point)))) {
                    best.offer(leaf, document, -chord);
                }
            } else if (least(packed, packed) <= reach()) {
                Locator element = leaf.admit(document);
                if (element != null) {
                    test(element);
                }
            }
        }

        @Override
        public void visit(int document) {
            throw new IllegalStateException("No cell is taken whole");
        }
    }
}
