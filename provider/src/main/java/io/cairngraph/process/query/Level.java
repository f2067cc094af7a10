package io.cairngraph.process.query;

import com.carrotsearch.hppc.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that wait for one round of a {@code repeat()}. Without paths, those on the same vertex become one. */
final class Level {
    private final VertexBag vertices;
    private final List<Trail> trails = new ArrayList<>();
    private final LongArrayList trailBulks = new LongArrayList();
    private final Run.Holding holding;

    Level(Run run) {
        this.vertices = new VertexBag(run);
        this.holding = run.new Holding();
    }

    int size() {
        return vertices.size() + trails.size();
    }

    void add(int vertex, @Nullable Slot path, long bulk) {
        if (path == null) {
            vertices.add(vertex, bulk);
        } else {
            trails.add(Trail.in(path));
            trailBulks.add(bulk);
            holding.reach(trails.size() * 3L * Slot.BYTES);
        }
    }

    void restore(int position, Slot vertex, @Nullable Slot path, Bulk bulk) {
        if (path == null) {
            vertex.vertex = vertices.vertex(position);
            bulk.value = vertices.bulk(position);
        } else {
            vertex.vertex = trails.get(position).object.vertex;
            path.value = trails.get(position);
            bulk.value = trailBulks.get(position);
        }
    }

    void clear() {
        vertices.clear();
        trails.clear();
        trailBulks.elementsCount = 0;
    }
}
