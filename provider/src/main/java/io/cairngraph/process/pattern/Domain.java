package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.access.ById;
import io.cairngraph.process.access.Conditions;
import io.cairngraph.process.cost.Condition;
import io.cairngraph.process.cost.Planner;
import io.cairngraph.process.cost.Search;
import io.cairngraph.process.cost.Selection;
import io.cairngraph.process.cost.Statistics;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.VertexSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** All vertices that a variable can stand for, in the order of a scan. Once made, any thread may read it. */
final class Domain {
    /** A label so small is as good as an index. */
    private static final int TINY = 256;

    final int[] vertices;

    /** How many candidates were read to find them. */
    final int entries;

    private final VertexSet members;

    /** @param found each vertex once */
    private Domain(Run run, IntArrayList found, int entries) {
        this.entries = entries;
        List<Label> labels = run.catalog.labels(ElementKind.VERTEX);
        long[] places = new long[found.size()];
        this.members = new VertexSet(run);
        Label last = null;
        long rank = 0;
        for (int i = 0; i < places.length; i++) {
            Label label = run.transaction.labelOf(found.get(i));
            rank = label.equals(last) ? rank : labels.indexOf(label);
            last = label;
            places[i] = rank << Integer.SIZE | found.get(i);
            members.add(found.get(i));
        }
        Arrays.sort(places);
        this.vertices = new int[places.length];
        Arrays.setAll(vertices, i -> (int) places[i]);
    }

    /** A bit for each ordinal below a limit. */
    long[] bits(int limit) {
        long[] bits = new long[limit / Long.SIZE + 1];
        for (int vertex : vertices) {
            bits[vertex >>> 6] |= 1L << vertex;
        }
        return bits;
    }

    boolean contains(int vertex) {
        return members.contains(vertex);
    }

    /** The vertices that pass some criteria, if ids or indexes find them in at most so many entries; otherwise null. */
    static @Nullable Domain byIndex(Run run, List<Criterion> criteria, List<Condition> more, long most) {
        List<Criterion> all = VertexTest.conjuncts(criteria);
        Collection<?> ids = Conditions.idsIn(all, run);
        IntArrayList found =
                ids != null ? IntArrayList.from(ById.candidates(run.transaction, ids)) : entries(run, all, more, most);
        if (found == null) {
            return null;
        }
        IntPredicate test = VertexTest.of(run, all);
        int entries = found.size();
        found.removeAll((int vertex) -> run.transaction.vertex(vertex) == null || (test != null && !test.test(vertex)));
        return new Domain(run, found, entries);
    }

    private static @Nullable IntArrayList entries(Run run, List<Criterion> criteria, List<Condition> more, long most) {
        List<Condition> conditions = Conditions.of(criteria, run);
        conditions.addAll(more);
        Search search = new Search(conditions, null, false, -1, -1);
        Statistics statistics = new Statistics(run.transaction);
        IntArrayList found = new IntArrayList();
        for (Label label : statistics.labels(ElementKind.VERTEX, conditions)) {
            long size = statistics.size(label);
            Selection selection = new Planner(run, label, search).select(() -> size);
            if (selection != null) {
                for (byte[] entry; found.size() <= most && (entry = selection.next()) != null; ) {
                    found.add(Keys.vertexOfEntry(entry));
                }
            } else if (size > TINY
                    || run.tuning.joinOrder() % 2 == 1
                    || run.transaction.hasWrites()
                    || run.transaction.access() != Access.UNRESTRICTED) {
                return null;
            } else {
                VertexScan scan = new VertexScan(run, run.catalog.ordinals().ranges(label));
                for (int vertex; (vertex = scan.next()) >= 0; ) {
                    found.add(vertex);
                }
            }
            if (found.size() > most) {
                return null;
            }
        }
        return found;
    }

    /** The vertices that pass a test and from which a list leads into this domain, if reading so many edges finds them all; otherwise null. */
    @Nullable
    Domain before(Run run, Neighbours backward, @Nullable IntPredicate test, long mostEdges) {
        VertexSet seen = new VertexSet(run);
        IntArrayList found = new IntArrayList();
        long edges = 0;
        for (int vertex : vertices) {
            edges += backward.degreeUpTo(vertex, mostEdges);
            if (edges > mostEdges) {
                return null;
            }
        }
        for (int vertex : vertices) {
            seen.addAll(backward.open(vertex).targets(), backward.from, backward.to, found);
        }
        found.removeAll((int vertex) -> test != null && !test.test(vertex));
        return new Domain(run, found, found.size());
    }
}
