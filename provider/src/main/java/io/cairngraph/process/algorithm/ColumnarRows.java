package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import io.cairngraph.process.algorithm.kernel.DistanceHeap;
import io.cairngraph.process.service.Columns;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** An algorithm's rows, made in the caller's transaction as they are asked for. */
final class ColumnarRows implements Columns, CloseableIterator<Object> {
    private final Internals graph;
    private final int size;
    private final IntUnaryOperator vertices;
    private final @Nullable IntUnaryOperator sources;
    private final Values values;
    private int next;

    /** All by row. The vertices and sources are ordinals, and every row has a value. */
    ColumnarRows(
            BaseGraph graph, int size, IntUnaryOperator vertices, @Nullable IntUnaryOperator sources, Values values) {
        this.graph = Internals.of(graph);
        this.size = size;
        this.vertices = vertices;
        this.sources = sources;
        this.values = values;
    }

    @Override
    public boolean hasNext() {
        return next < size;
    }

    @Override
    public Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return row(next++);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Map<String, Object> row(int row) {
        Map<String, Object> fields = new LinkedHashMap<>(4);
        fields.put(VERTEX, graph.vertex(graph.current(), vertex(row)));
        fields.put(VALUE, value(row));
        if (sources != null) {
            fields.put("source", graph.vertex(graph.current(), sources.applyAsInt(row)));
        }
        return fields;
    }

    @Override
    public int vertex(int row) {
        return vertices.applyAsInt(row);
    }

    @Override
    public Object value(int row) {
        return values.objects().apply(values.keys().applyAsDouble(row));
    }

    @Override
    public void distinctValues(Visitor visitor) {
        IntToDoubleFunction keys = values.keys();
        LongIntHashMap groups = new LongIntHashMap();
        IntArrayList firstRows = new IntArrayList();
        IntArrayList counts = new IntArrayList();
        // Neighbours often have one value, as those of a component do, so a run of them is looked up once.
        for (int row = 0, end; row < size; row = end) {
            long key = Double.doubleToRawLongBits(keys.applyAsDouble(row));
            end = row + 1;
            while (end < size && Double.doubleToRawLongBits(keys.applyAsDouble(end)) == key) {
                end++;
            }
            int group = groups.getOrDefault(key, counts.size());
            if (group == counts.size()) {
                groups.put(key, group);
                firstRows.add(row);
                counts.add(0);
            }
            counts.set(group, counts.get(group) + end - row);
        }
        for (int group = 0; group < counts.size(); group++) {
            visitor.row(firstRows.get(group), counts.get(group));
        }
    }

    @Override
    public void firstByValue(boolean descending, int count, boolean withTies, Visitor visitor) {
        if (count == 0) {
            return;
        }
        IntToDoubleFunction keys = values.keys();
        double sign = descending ? 1 : -1;
        // The best keys so far, with the worst of them on top. The rows that pass it are the only candidates.
        DistanceHeap best = new DistanceHeap();
        IntArrayList candidates = new IntArrayList();
        double worst = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < size; row++) {
            double key = sign * keys.applyAsDouble(row);
            if (key > worst || best.size() < count) {
                best.add(row, key);
                if (best.size() > count) {
                    best.take();
                }
                worst = best.nearest();
                candidates.add(row);
            } else if (withTies && key == worst) {
                candidates.add(row);
            }
        }
        int ties = withTies ? Integer.MAX_VALUE : 0;
        for (; !withTies && best.size() > 0 && best.nearest() == worst; best.take()) {
            ties++;
        }
        for (int i = 0; i < candidates.size(); i++) {
            double key = sign * keys.applyAsDouble(candidates.get(i));
            if (key > worst || (key == worst && ties-- > 0)) {
                visitor.row(candidates.get(i), 1);
            }
        }
    }
}
