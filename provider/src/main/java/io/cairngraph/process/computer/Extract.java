package io.cairngraph.process.computer;

import io.cairngraph.process.algorithm.Analysis;
import io.cairngraph.process.algorithm.Filters;
import io.cairngraph.process.algorithm.VertexSet;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import org.apache.tinkerpop.gremlin.process.computer.GraphFilter;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalUtil;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a job's filters leave of a snapshot.
 *
 * @param all every vertex of the snapshot; its numbers index columns, messages and the arrays here
 * @param edges for each member, the ranks of the edges that it keeps, ascending; null if all keep all
 * @param properties likewise, the ids of the stored properties
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Extract(
        VertexSet all, VertexSet members, long @Nullable [][] edges, long @Nullable [][] properties, Reach reach) {
    private static final int VERTICES_TO_A_TASK = 256;

    /** Which of the kept edges show. */
    enum Reach {
        /** During a job, as TinkerPop has it: also those that lead to a vertex that was filtered out. */
        ALL,
        BETWEEN_MEMBERS,
        NONE
    }

    static Extract of(VertexSet all) {
        return new Extract(all, all, null, null, Reach.ALL);
    }

    static Extract narrow(ComputedGraph graph, GraphFilter filter, Analysis analysis) {
        Extract wider = graph.extract();
        if (!filter.hasFilter()) {
            return wider;
        }
        analysis.stage("filtering");
        VertexSet members = !filter.hasVertexFilter()
                ? wider.members
                : wider.members.where(analysis.workers(), () -> {
                    Traversal.Admin<Vertex, Vertex> test = Filters.bind(graph, filter.getVertexFilter());
                    return ordinal -> TraversalUtil.test((Vertex) graph.vertex(ordinal), test);
                });
        return new Extract(
                wider.all,
                members,
                filter.hasEdgeFilter()
                        ? keep(graph, members, filter.getEdgeFilter(), edge -> ((ViewEdge) edge).rank(), analysis)
                        : wider.edges,
                filter.hasVertexPropertyFilter()
                        ? keep(
                                graph,
                                members,
                                filter.getVertexPropertyFilter(),
                                property -> (Long) ((Element) property).id(),
                                analysis)
                        : wider.properties,
                wider.reach);
    }

    private static <E> long[][] keep(
            ComputedGraph graph,
            VertexSet members,
            Traversal.Admin<Vertex, E> filter,
            ToLongFunction<E> name,
            Analysis analysis) {
        long[][] kept = new long[graph.extract().all.size()][];
        IntFunction<Traversal.Admin<Vertex, E>> copies = analysis.workers().each(() -> Filters.bind(graph, filter));
        analysis.workers().runReporting(members.size(), VERTICES_TO_A_TASK, (worker, from, to) -> {
            long bytes = 0;
            for (int member = from; member < to; member++) {
                ViewVertex vertex = graph.vertex(members.ordinal(member));
                kept[vertex.index()] = IteratorUtils.stream(
                                TraversalUtil.applyAll((Vertex) vertex, copies.apply(worker)))
                        .mapToLong(name)
                        .sorted()
                        .toArray();
                bytes += 20 + 8L * kept[vertex.index()].length;
            }
            analysis.reserve(bytes);
        });
        return kept;
    }

    Extract with(Reach other) {
        return new Extract(all, members, edges, properties, other);
    }

    boolean keepsAllVertices() {
        return members.size() == all.size();
    }

    /** Whether every stored edge between two members shows. */
    boolean keepsAllEdges() {
        return edges == null && reach != Reach.NONE;
    }

    boolean leadsTo(int ordinal) {
        return reach == Reach.ALL || (reach == Reach.BETWEEN_MEMBERS && members.indexOf(ordinal) >= 0);
    }

    boolean keepsEdge(int index, long rank) {
        return keeps(edges, index, rank);
    }

    boolean keepsProperty(int index, VertexProperty<?> stored) {
        return properties == null || keeps(properties, index, (Long) stored.id());
    }

    private static boolean keeps(long @Nullable [][] kept, int index, long name) {
        return kept == null || (index >= 0 && kept[index] != null && Arrays.binarySearch(kept[index], name) >= 0);
    }
}
