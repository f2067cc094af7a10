package io.cairngraph.process;

import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.both;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.bothE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.constant;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.has;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.loops;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.out;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.outE;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.path;
import static org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Index;
import io.cairngraph.WithGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;

/** Loops that are searched, beside TinkerPop's steps, which list every path. */
@SuppressWarnings("unchecked") // TinkerPop does not mark its generic varargs as safe.
class PathSearchTest extends WithGraph {
    private static final long SEED = 13;

    private static final List<Supplier<GraphTraversal<Vertex, Vertex>>> MOVES = List.of(
            () -> out().simplePath(),
            () -> both().simplePath(),
            () -> outE().has("w", P.lt(8)).inV().simplePath(),
            () -> bothE().otherV().has("n", P.neq(3)).simplePath(),
            () -> __.<Vertex>has("n", P.neq(4)).out().simplePath(),
            () -> out().simplePath().where(loops().is(P.lt(3))));

    /** A loop, from its body and the vertex that it seeks. */
    private interface Form
            extends BiFunction<GraphTraversal<Vertex, Vertex>, Integer, GraphTraversal<Vertex, Vertex>> {}

    private static final List<Form> FORMS = List.of(
            (move, goal) -> repeat(move).until(has("n", goal)),
            (move, goal) -> repeat(move).until(has("n", P.within(goal, goal + 1, goal + 2))),
            (move, goal) -> repeat(move).until(has("group", goal % 3)),
            (move, goal) -> __.<Vertex>until(has("n", goal)).repeat(move),
            (move, goal) -> repeat(move).until(has("n", goal).or().loops().is(3)),
            (move, goal) ->
                    repeat(move).until(has("n", goal).or().loops().is(4)).has("n", goal),
            (move, goal) -> repeat(move).emit(has("n", goal)).times(4),
            (move, goal) -> repeat(move).emit(has("group", goal % 3)),
            (move, goal) -> repeat(move).emit().has("n", goal),
            (move, goal) -> repeat(move).emit().until(has("n", goal)),
            (move, goal) -> __.<Vertex>emit(has("group", goal % 3)).repeat(move));

    @Test
    void everyFormGivesTheLoopsOwnPathsInItsOrder() {
        SplittableRandom random = new SplittableRandom(SEED);
        graph.schema().createIndex(Index.onVertices("stop", "n"));
        int found = 0;
        for (int round = 0; round < 6; round++) {
            g.V().drop().iterate();
            randomGraph(random, 9, 11 + 2 * round, round % 2 == 1);
            if (round % 3 != 0) {
                g.tx().commit();
            }
            for (Form form : FORMS) {
                for (Supplier<GraphTraversal<Vertex, Vertex>> move : MOVES) {
                    int start = random.nextInt(9);
                    int goal = random.nextInt(10);
                    for (int limit : new int[] {1, 3, 500}) {
                        List<Path> searched = paths(g, form, move, start, goal, limit);
                        List<Path> listed =
                                paths(g.withoutStrategies(CompileStrategy.class), form, move, start, goal, limit);
                        String what = "seed " + SEED + ", round " + round + ": " + form.apply(move.get(), goal)
                                + " from " + start;
                        if (limit == 1 || round % 2 == 0) {
                            assertThat(searched).as(what).isEqualTo(listed);
                        } else {
                            // The copies of a path through parallel edges come together.
                            assertThat(searched)
                                    .as(what)
                                    .map(Path::size)
                                    .isEqualTo(listed.stream().map(Path::size).toList());
                            assertThat(listed.size() == limit ? listed : searched)
                                    .as(what)
                                    .containsExactlyInAnyOrderElementsOf(listed);
                        }
                        found += searched.size();
                    }
                }
            }
        }
        assertThat(found).isGreaterThan(2000);
    }

    @Test
    void startsThatShareTheSearchFromTheGoalsEachFindTheirOwnFirstPath() {
        graph.schema().createIndex(Index.onVertices("stop", "n"));
        randomGraph(new SplittableRandom(SEED), 60, 110, true);
        g.tx().commit();
        for (int goal = 0; goal < 12; goal++) {
            List<List<Path>> answers = new ArrayList<>();
            for (GraphTraversalSource source :
                    List.of(g.with("cairn.grain", goal % 2), g.withoutStrategies(CompileStrategy.class))) {
                GraphTraversal<Vertex, Path> paths = source.V()
                        .local(repeat(out().has("group", P.neq(3))
                                        .where(__.loops().is(P.lt(2 + goal % 5))))
                                .until(has("n", P.within(goal, goal + 20)))
                                .limit(1))
                        .path();
                answers.add(paths.toList());
                assertThat(paths.toString().contains("shortest paths")).isEqualTo(answers.size() == 1);
            }
            assertThat(answers.get(0)).as("seed %d, goal %d", SEED, goal).isEqualTo(answers.get(1));
        }
    }

    private static List<Path> paths(
            GraphTraversalSource source,
            Form form,
            Supplier<GraphTraversal<Vertex, Vertex>> move,
            int start,
            int goal,
            int limit) {
        return source.V()
                .has("n", start)
                .local(form.apply(move.get(), goal).limit(limit))
                .path()
                .toList();
    }

    @Test
    void aDenseGraphIsSearchedAndNotListed() {
        randomGraph(new SplittableRandom(SEED), 300, 9000, true);
        Vertex end = g.V().has("n", 1).next();
        for (int n = 1000; n < 1005; n++) {
            Vertex next = graph.addVertex(T.label, "stop", "n", n);
            end.addEdge("to", next);
            end = next;
        }
        graph.addVertex(T.label, "stop", "n", 2000);
        g.tx().commit();
        long hops = g.V().has("n", 0)
                        .repeat(out().dedup())
                        .until(has("n", 1))
                        .path()
                        .count(Scope.local)
                        .next()
                + 4;

        for (boolean indexed : List.of(false, true)) {
            if (indexed) {
                graph.schema().createIndex(Index.onVertices("stop", "n"));
                g.tx().commit();
            }
            for (int goal : List.of(1004, 2000)) {
                List<Long> one = goal == 2000 ? List.of() : List.of(hops + 1);
                assertThat(from().coalesce(
                                        simple().until(has("n", goal))
                                                .limit(1)
                                                .path()
                                                .count(Scope.local),
                                        constant(-1L))
                                .next())
                        .isEqualTo(goal == 2000 ? -1 : hops + 1);
                assertThat(from().flatMap(simple().until(has("n", goal))
                                        .limit(1)
                                        .project("p")
                                        .by(path().count(Scope.local)))
                                .select("p")
                                .toList())
                        .isEqualTo(one);
                assertThat(sizes(simple().until(has("n", goal).or().loops().is(12))
                                .has("n", goal)
                                .limit(1)))
                        .isEqualTo(one);
                assertThat(sizes(simple().emit(has("n", goal)).times(12).limit(1)))
                        .containsExactly(goal == 2000 ? 13 : hops + 1);
                assertThat(sizes(simple().until(has("n", goal)).limit(40)))
                        .hasSize(goal == 2000 ? 0 : 40)
                        .isSorted();
                assertThat(sizes(repeat(outE().inV().simplePath())
                                .until(has("n", goal))
                                .limit(1)))
                        .hasSize(one.size());
                assertThat(sizes(repeat(both().dedup()).until(has("n", goal)).limit(1)))
                        .hasSize(one.size());
                assertThat(from().where(simple().until(has("n", goal))).toList())
                        .hasSize(one.size());
            }
            assertThat(from().repeat(out().simplePath()).emit().dedup().count().next())
                    .isEqualTo(304);
            // Only one path leads there, past which all the others must be ruled out.
            assertThat(g.V().has("n", 1)
                            .repeat(out().simplePath())
                            .until(has("n", 1001))
                            .limit(2)
                            .toList())
                    .hasSize(1);
        }
    }

    private GraphTraversal<Vertex, Vertex> from() {
        return g.V().has("n", 0);
    }

    private static GraphTraversal<Vertex, Vertex> simple() {
        return repeat(out().simplePath());
    }

    private List<Long> sizes(GraphTraversal<Vertex, Vertex> search) {
        return from().local(search).path().count(Scope.local).toList();
    }

    private void randomGraph(SplittableRandom random, int size, int edges, boolean parallelEdges) {
        List<Vertex> vertices = new ArrayList<>();
        for (int n = 0; n < size; n++) {
            vertices.add(graph.addVertex(T.label, "stop", "n", n, "group", n % 4));
        }
        for (int i = 0; i < edges; i++) {
            Vertex from = vertices.get(random.nextInt(size));
            Vertex to = vertices.get(random.nextInt(size));
            if (parallelEdges || !g.V(from).both().hasId(to.id()).hasNext()) {
                from.addEdge("to", to, "w", random.nextInt(10));
            }
        }
    }
}
