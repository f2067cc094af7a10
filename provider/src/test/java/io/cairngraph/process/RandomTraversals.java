package io.cairngraph.process;

import static org.apache.tinkerpop.gremlin.process.traversal.Order.asc;
import static org.apache.tinkerpop.gremlin.process.traversal.Order.desc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;

/**
 * Random traversals over every step that is compiled, whose answers do not depend on the order in which elements are
 * stored: a limit comes only after a total order, or before a count.
 */
final class RandomTraversals {
    /** Appends steps. The element types are the generator's business, not the compiler's. */
    interface Part extends UnaryOperator<GraphTraversal<Object, Object>> {
        default Part then(Part next) {
            return traversal -> next.apply(apply(traversal));
        }

        default GraphTraversal<Object, Object> child() {
            return apply(__.start());
        }
    }

    private final RandomData data;
    private final List<String> labels = new ArrayList<>();
    private int hops;
    private boolean hasSack;

    RandomTraversals(RandomData data) {
        this.data = data;
    }

    @SuppressWarnings("unchecked")
    private static GraphTraversal<Object, Object> any(GraphTraversal<?, ?> traversal) {
        return (GraphTraversal<Object, Object>) traversal;
    }

    private static Part part(Function<GraphTraversal<Object, Object>, GraphTraversal<?, ?>> steps) {
        return traversal -> any(steps.apply(traversal));
    }

    Function<GraphTraversalSource, GraphTraversal<Object, Object>> next() {
        labels.clear();
        hops = 0;
        boolean edges = data.oneIn(5);
        Object[] ids = edges || data.oneIn(2)
                ? new Object[0]
                : Stream.generate(data::vertexId).limit(1 + data.below(2)).toArray();
        boolean injected = data.oneIn(12);
        boolean sacked = data.oneIn(8);
        hasSack = sacked;
        Part all = filters(edges, 1);
        if (edges && data.oneIn(2)) {
            all = all.then(ending(true));
        } else {
            all = edges
                    ? all.then(data.of(List.of(
                            part(GraphTraversal::inV), part(GraphTraversal::outV), part(GraphTraversal::bothV))))
                    : all;
            for (int steps = data.below(4); steps > 0 && hops < 3; steps--) {
                all = all.then(topLevel());
            }
            all = all.then(data.oneIn(5) ? edgeHop(1).then(ending(true)) : ending(false));
        }
        Part rest = all;
        return source -> {
            GraphTraversalSource g = sacked ? source.withSack(1L) : source;
            return rest.apply(any(
                    injected
                            ? (edges
                                    ? g.V("v0").barrier().E()
                                    : g.V("v0").sideEffect(__.id()).V(ids))
                            : edges ? g.E() : g.V(ids)));
        };
    }

    private String[] edgeLabels() {
        return Stream.generate(() -> data.oneIn(2) ? "x" : data.of(RandomData.EDGE_LABELS))
                .limit(data.oneIn(2) ? 1 : data.below(3))
                .toArray(String[]::new);
    }

    private Part filters(boolean edges, int depth) {
        Part all = traversal -> traversal;
        for (int count = data.below(3); count > 0; count--) {
            all = all.then(filter(edges, depth));
        }
        return all;
    }

    private Part filter(boolean edges, int depth) {
        String key = data.of(RandomData.KEYS);
        Supplier<P<Object>> predicate = data.predicate(key);
        List<String> names = edges ? RandomData.EDGE_LABELS : RandomData.VERTEX_LABELS;
        List<String> some =
                Stream.generate(() -> data.of(names)).limit(data.below(4)).toList();
        String label = data.of(names);
        Object id = data.vertexId();
        Object otherId = data.vertexId();
        int number = data.below(4);
        int choice = data.below(depth == 0 ? 10 : 17);
        if (choice < 10) {
            return part(t -> switch (choice) {
                case 0 -> t.hasLabel(label);
                case 1 -> t.has(T.label, P.within(some));
                case 2 -> t.has(key);
                case 3 -> t.hasNot(key);
                case 4 ->
                    edges ? t.where(__.inV().hasId(id)) : number < 2 ? t.hasId(id) : t.hasId(P.within(id, otherId, id));
                case 5 -> t.has(label, key, predicate.get());
                default -> t.has(key, predicate.get());
            });
        }
        Part left = filter(edges, depth - 1);
        Part right = filter(edges, depth - 1);
        Part onward = edges
                ? part(GraphTraversal::outV).then(filter(false, 0))
                : plainHop().then(filters(false, 0));
        return part(t -> switch (choice) {
            case 10, 11 -> t.or(left.child(), right.child());
            case 12 -> t.and(left.child(), onward.child());
            case 13 -> t.not(number < 2 ? left.child() : onward.child());
            case 14 -> t.where(onward.child());
            case 15 -> t.where(onward.child().count().is(P.gte(number)));
            default -> t.where(__.values(key).count().is(number));
        });
    }

    private Part plainHop() {
        Direction direction = data.of(List.of(Direction.OUT, Direction.IN, Direction.BOTH));
        String[] names = edgeLabels();
        return part(t -> t.to(direction, names));
    }

    private Part edgeHop(int depth) {
        Direction direction = data.of(List.of(Direction.OUT, Direction.IN, Direction.BOTH));
        String[] names = edgeLabels();
        return part(t -> t.toE(direction, names)).then(filters(true, depth));
    }

    private Part hop() {
        Part end =
                data.of(List.of(part(GraphTraversal::otherV), part(GraphTraversal::inV), part(GraphTraversal::outV)));
        Operator change = data.of(List.of(Operator.sum, Operator.max, Operator.assign));
        Part weigh = hasSack ? part(t -> t.sack(change).by("i")) : t -> t;
        return (data.oneIn(3) ? edgeHop(0).then(weigh).then(end) : plainHop().then(weigh))
                .then(data.oneIn(2) ? filters(false, 0) : t -> t);
    }

    private Part totalOrder() {
        String key = data.of(List.of("i", "n", "s"));
        Order order = data.of(List.of(asc, desc));
        int low = data.below(2);
        int high = low + data.below(5);
        return part(t -> t.order().by(key, order).by(T.id).range(low, high));
    }

    @SuppressWarnings("unchecked") // TinkerPop's varargs are not marked safe.
    private Part topLevel() {
        int choice = data.below(20);
        String label = labels.isEmpty() ? null : data.of(labels);
        if (choice < 2) {
            String name = "l" + labels.size();
            labels.add(name);
            return part(t -> t.as(name));
        }
        if (choice < 6 && label != null) {
            Part step = plainHop();
            return data.of(List.of(
                    part(t -> t.where(P.neq(label))),
                    part(t -> t.where(P.eq(label))),
                    part(t -> t.where(P.gt(label).or(P.eq(label))).by("n")),
                    part(t -> t.where(step.child().as(label))),
                    part(t -> t.where(step.apply(__.as(label)))),
                    part(t -> t.select(label))));
        }
        if (choice == 6) {
            return filter(false, 1);
        }
        hops++;
        Part first = hop();
        Part second = hop();
        // Parallel edges would tie in the order of their vertices, and differ in the path.
        Part best = data.oneIn(2)
                ? plainHop().then(totalOrder())
                : edgeHop(0).then(totalOrder()).then(part(GraphTraversal::otherV));
        String side = "side" + hops;
        Part test = filter(false, 1);
        Supplier<P<Object>> option = data.predicate("i");
        return switch (choice) {
            case 7 -> part(t -> t.union(first.child(), second.child(), __.identity()));
            case 8 -> part(t -> t.coalesce(first.child(), second.child()));
            case 9 -> part(t -> t.local(best.child()));
            case 10 ->
                data.oneIn(2)
                        ? part(t -> t.flatMap(first.child().dedup()))
                        : part(t -> t.map(first.child().order().by(T.id)));
            case 11, 12 -> repeat(first);
            case 13 -> part(t -> first.apply(t.aggregate(side)).where(P.without(side)));
            case 14 -> part(t -> t.optional(first.child()));
            case 15 -> part(t -> t.choose(test.child(), first.child(), second.child()));
            case 16 ->
                part(t -> t.choose(__.values("i"))
                        .option(1, first.child())
                        .option(option.get(), second.child())
                        .option(Pick.unproductive, __.out("none")));
            case 17 ->
                part(t -> t.choose(T.label)
                        .option(RandomData.VERTEX_LABELS.get(0), first.child())
                        .option(Pick.none, second.child()));
            default -> first;
        };
    }

    private Part repeat(Part body) {
        hops++;
        int times = data.below(3);
        Part test = filter(false, 0);
        return data.of(List.of(
                part(t -> t.repeat(body.child()).times(times)),
                part(t -> t.times(times).repeat(body.child())),
                part(t -> t.repeat(body.child()).emit().times(times)),
                part(t -> t.emit(test.child()).repeat(body.child()).times(times)),
                part(t -> t.times(times).repeat(body.child()).emit()),
                part(t -> t.repeat(body.child())
                        .until(__.or(test.child(), __.loops().is(2)))),
                part(t -> t.until(__.or(test.child(), __.loops().is(2))).repeat(body.child())),
                part(t -> t.repeat(body.child().simplePath()).times(2))));
    }

    @SuppressWarnings("unchecked") // TinkerPop's varargs are not marked safe.
    private Part ending(boolean edges) {
        String key = data.of(RandomData.KEYS);
        String single = data.of(List.of("i", "s"));
        Order order = data.of(List.of(asc, desc));
        int limit = 1 + data.below(6);
        Part onward = edges ? part(GraphTraversal::inV) : plainHop();
        Part walk = edges ? part(GraphTraversal::bothV) : hop();
        String label = labels.isEmpty() ? null : data.of(labels);
        List<Part> endings = new ArrayList<>(List.of(
                t -> t,
                t -> t,
                part(GraphTraversal::count),
                part(GraphTraversal::dedup),
                part(t -> t.dedup().count()),
                part(t -> t.dedup().by(single).values(single)),
                part(t -> t.range(1, limit).count()),
                part(t -> t.values(key)),
                part(t -> t.values("i", "s", "i").dedup()),
                part(t -> t.values(key).count()),
                part(GraphTraversal::id),
                part(t -> t.label().fold()),
                part(t -> t.valueMap(true, "i", "many")),
                part(GraphTraversal::valueMap),
                part(t -> t.properties("i", "many")),
                part(t -> t.properties("i", "s").value().groupCount()),
                part(t -> t.properties().key().dedup()),
                part(t -> t.propertyMap("s", "many")),
                part(t -> t.valueMap(true, "i", "s").by(__.unfold())),
                part(t -> t.tree().by(single).by(T.label)),
                part(t -> t.union(onward.child().count(), walk.child().count())),
                part(t -> onward.apply(t.fold().unfold()).count()),
                part(t -> t.elementMap("s", "n")),
                part(t -> t.values("i").sum()),
                part(t -> t.values("i").mean()),
                part(t -> t.values(single).min()),
                part(t -> t.values(single).max()),
                part(t -> t.order().by(single, order).limit(limit).values(single)),
                part(t -> t.order().by(onward.child().count(), order).by(T.id).limit(limit)),
                totalOrder(),
                totalOrder().then(part(GraphTraversal::id)),
                part(t -> t.groupCount().by(single)),
                part(t -> t.group().by(T.label).by(single)),
                part(t -> t.group().by(single).by(onward.child().values("i").sum())),
                part(t -> t.group().by(onward.child().count()).by(__.count())),
                part(t -> t.project("k", "degree", "top")
                        .by(single)
                        .by(onward.child().count())
                        .by(onward.child().values("i").max())),
                part(GraphTraversal::path),
                part(t -> t.path().by(T.id).by("i")),
                part(t -> t.simplePath().count()),
                part(t -> t.cyclicPath().path()),
                part(t -> t.union(__.values("s"), onward.child(), __.constant(1))),
                part(t -> t.optional(walk.child()).tree().count(Scope.local)),
                part(t -> t.choose(__.has("i"), walk.child(), __.identity())
                        .dedup()
                        .count())));
        if (!edges) {
            Part step = plainHop();
            endings.add(part(t -> t.limit(1_000_000)
                    .dedup()
                    .repeat(step.child().dedup())
                    .emit()
                    .times(limit)
                    .id()));
            endings.add(part(t -> t.repeat(step.child()).emit().times(2).dedup().id()));
            // On distinct rows, since TinkerPop lets equal ones share the limit of an optional().
            Part best = step.then(totalOrder());
            endings.add(part(t -> t.dedup().optional(best.child()).id()));
        }
        if (hasSack) {
            endings.addAll(Collections.nCopies(20, part(GraphTraversal::sack)));
            endings.addAll(Collections.nCopies(
                    10, part(t -> t.where(__.sack().is(P.gt(1))).path())));
            endings.addAll(Collections.nCopies(
                    10, part(t -> t.sideEffect(__.id()).sack().sum())));
        }
        if (label != null) {
            endings.addAll(Collections.nCopies(
                    3, part(t -> t.as("end").select(label, "end").by(single).by(T.id))));
            endings.addAll(Collections.nCopies(
                    3, part(t -> t.as("end").dedup(label, "end").count())));
            endings.addAll(Collections.nCopies(
                    3, part(t -> t.select(Pop.all, label).count(Scope.local))));
        }
        return data.of(endings);
    }
}
