package io.cairngraph.search.geo;

import io.cairngraph.search.index.Layout;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.DoublePoint;

/** A point is kept exactly, as its three coordinates in space. Any other shape is kept as the box around it. */
public final class GeoLayout implements Layout {
    static final String POINT = "point";
    static final String BOUNDS = "bounds";

    /** There are none. */
    public static Map<String, Object> complete(Map<String, Object> options) {
        if (!options.isEmpty()) {
            throw new IllegalArgumentException("A geo index takes no options, but got " + options.keySet() + ".");
        }
        return options;
    }

    @Override
    public void addFields(Document document, List<List<Object>> values) {
        Shape shape = Wkt.read(values.get(0));
        Vec point = shape.point();
        if (point != null) {
            document.add(new DoublePoint(POINT, point.x(), point.y(), point.z()));
        } else if (!shape.isEmpty()) {
            Bounds bounds = shape.bounds();
            Vec min = bounds.min();
            Vec max = bounds.max();
            document.add(new DoublePoint(BOUNDS, min.x(), min.y(), min.z(), max.x(), max.y(), max.z()));
        }
    }
}
