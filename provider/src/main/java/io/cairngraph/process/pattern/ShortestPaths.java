package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntHashSet;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.PathSearch;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Transfer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a {@link PathSearch}: for each input row, the results of its loop, each found only when it is asked for. */
public final class ShortestPaths extends Stage {
    /** TinkerPop counts rounds in a short. */
    private static final int MAX_ROUNDS = Short.MAX_VALUE;

    private final PathSearch node;
    private final Slot output = new Slot(Slot.Kind.VERTEX);
    private final Slot trail = new Slot(Slot.Kind.VALUE);
    private final Bulk bulk = new Bulk();
    private final Slot start;
    private final Bulk inputBulk;
    private final @Nullable Supplier<Trail> trailBefore;
    private final Slot rounds = new Slot(Slot.Kind.VALUE);
    private final BooleanSupplier isLast;
    private final BooleanSupplier goesOn;
    private final Paths.Rules rules;
    private final Run.Holding holding;

    /** Where all starts are one search, what carries the winner's row. */
    private final @Nullable Transfer transfer;

    private @Nullable Paths paths;
    private @Nullable Transaction searchedIn;

    /** Lengths up to this one are known to be allowed, and the next is known not to be if {@code bounded}. */
    private int longest;

    private boolean bounded;

    private ShortestPaths(Layout layout, PathSearch node, @Nullable Transfer transfer) {
        super(layout);
        this.node = node;
        this.transfer = transfer;
        this.start = layout.current;
        this.inputBulk = layout.bulk;
        this.trailBefore = layout.history == Layout.History.WHOLE ? layout.trailValue() : null;
        this.holding = run.new Holding();
        Layout inLoop = layout.fedBy(input);
        inLoop.bind(Layout.loopName(inLoop.depth++), rounds);
        this.isLast = Criteria.of(node.last(), inLoop);
        this.goesOn = Criteria.of(node.move().round(), inLoop);
        boolean hasEdges = node.move().hop().edges();
        Criterion ends = node.emit().equals(Criterion.NEVER)
                ? node.stop()
                : node.stop().equals(Criterion.NEVER)
                        ? node.emit()
                        : new Criterion.Or(List.of(node.stop(), node.emit()));
        this.rules = new Paths.Rules(
                new PathFinder(run, node),
                new Neighbours(
                        run,
                        new ListReader(
                                run,
                                node.move().hop(),
                                true,
                                List.of(node.move().edge()),
                                VertexTest.of(run, List.of(node.move().to())),
                                List.of(),
                                hasEdges)),
                hasEdges,
                new PathFinder.Goal(run, List.of(ends, node.wanted())),
                new PathFinder.Goal(run, VertexTest.conjuncts(List.of(node.wanted()))),
                this::allows,
                node.last().equals(Criterion.NEVER) ? Paths.NEVER : length -> holdsAt(isLast, length),
                node.kind() == PathSearch.Kind.SIMPLE_PATHS);
    }

    public static void append(Layout layout, PathSearch node) {
        layout.currentAs(Slot.Kind.VERTEX);
        Transfer transfer = node.kind() == PathSearch.Kind.FIRST_WALK_OF_ALL ? new Transfer(layout) : null;
        ShortestPaths search = new ShortestPaths(layout, node, transfer);
        if (transfer != null) {
            transfer.cross(layout, search);
        }
        layout.operator = search;
        layout.current = search.output;
        layout.bulk = search.bulk;
        if (search.trailBefore != null) {
            layout.setTrail(search.trail);
        }
    }

    private boolean holdsAt(BooleanSupplier test, int round) {
        rounds.value = round;
        return test.getAsBoolean();
    }

    /** Whether a path of a length can arise: no earlier round has ended it or refused to go on. */
    private boolean allows(int length) {
        while (!bounded && longest < length) {
            bounded = longest == MAX_ROUNDS || !holdsAt(goesOn, longest) || (longest > 0 && holdsAt(isLast, longest));
            longest += bounded ? 0 : 1;
        }
        return length <= longest;
    }

    @Override
    public boolean next() {
        if (transfer != null) {
            return firstOfAll(transfer);
        }
        Paths.Hop found = paths == null ? null : paths.next();
        while (found == null) {
            paths = null;
            if (!input.next()) {
                return false;
            }
            found = begin();
        }
        give(found);
        return true;
    }

    /** The first result for the present row. */
    private Paths.@Nullable Hop begin() {
        if (!run.isUnchangedSince(searchedIn)) {
            searchedIn = run.transaction;
            rules.result().forget();
            rules.wanted().forget();
        }
        longest = 0;
        bounded = false;
        Trail before = trailBefore == null ? Trail.EMPTY : trailBefore.get();
        IntHashSet earlier = new IntHashSet();
        Arrays.stream(before.steps()).forEach(step -> earlier.add(step.vertex));
        Paths all = new Paths(rules, start.vertex, earlier, holding);
        Repeat loop = node.loop();
        boolean ends = loop.untilFirst() && (rules.finder().stopsAt(start.vertex) || holdsAt(isLast, 0));
        paths = ends || (rules.simple() && !before.isSimple()) ? null : all;
        boolean isResult = ends
                ? rules.wanted().test.test(start.vertex)
                : loop.emitFirst() && rules.result().test.test(start.vertex);
        return isResult ? all.start() : paths == null ? null : all.next();
    }

    private boolean firstOfAll(Transfer rows) {
        int shortest = Integer.MAX_VALUE;
        while (input.next()) {
            Paths.Hop found = begin();
            if (found != null && found.length() < shortest) {
                shortest = found.length();
                rows.pass();
                give(found);
            }
        }
        return shortest < Integer.MAX_VALUE;
    }

    private void give(Paths.Hop end) {
        bulk.value = Bulk.multiply(inputBulk.value, end.ways());
        if (trailBefore != null) {
            Trail path = trailBefore.get();
            for (Paths.Hop hop : end.hops()) {
                Slot edge = hop.edge();
                output.vertex = hop.vertex();
                path = (edge == null ? path : path.extend(edge, Collections.emptySet(), run))
                        .extend(output, Collections.emptySet(), run);
            }
            trail.value = path;
        }
        output.vertex = end.vertex();
    }

    @Override
    protected void forget() {
        paths = null;
    }
}
