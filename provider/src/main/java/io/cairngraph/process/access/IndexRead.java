package io.cairngraph.process.access;

import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.process.cost.Selection;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Ranking;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the elements that a selection nominates; the caller still tests them. Where their order shows, it reads them all
 * first and gives them as a scan would, so that an index changes no answer and no tie.
 */
final class IndexRead {
    /** With more ties than this at the end of a descending read, it is quicker to read them from their other end. */
    private static final int MANY_TIES = 16;

    private final Run run;
    private final Slot output;
    private final Lookup lookup;
    private final BooleanSupplier test;

    private @Nullable Selection selection;
    private @Nullable Iterator<byte[]> collected;
    private boolean atVertex;

    IndexRead(Run run, Slot output, Lookup lookup, BooleanSupplier test) {
        this.run = run;
        this.output = output;
        this.lookup = lookup;
        this.test = test;
    }

    /** @param ofOneVertex whether it holds edges of one vertex, which come by their ranks */
    void open(@Nullable Selection newSelection, boolean ofOneVertex) {
        selection = newSelection;
        atVertex = ofOneVertex;
        collected = null;
    }

    boolean next() {
        Selection from = selection;
        if (from == null) {
            return false;
        }
        if (collected == null
                && (from.isRanked()
                        || (lookup.ordered() && !(from.isInScanOrder() && ScanOrder.followsOrdinals(run))))) {
            collected = collect(from).iterator();
        }
        while (true) {
            byte[] entry = collected == null ? from.next() : collected.hasNext() ? collected.next() : null;
            if (entry == null) {
                selection = null;
                return false;
            }
            if (load(from, entry)) {
                return true;
            }
        }
    }

    private boolean load(Selection from, byte[] entry) {
        run.tick();
        if (output.kind == Slot.Kind.EDGE) {
            return output.readEdge(
                    run.transaction, Keys.edgeOfEntry(entry, from.label().id()));
        }
        // A vertex that is hidden or gone has no values, so the test of the condition drops it.
        output.vertex = Keys.vertexOfEntry(entry);
        return true;
    }

    private List<byte[]> collect(Selection from) {
        List<byte[]> entries = new ArrayList<>();
        Ranking ranking = lookup.ranking();
        if (ranking != null && from.isRanked()) {
            if (!collectBest(from, ranking, entries)) {
                return entries;
            }
        } else {
            Run.Holding holding = run.new Holding();
            for (byte[] entry = from.next(); entry != null; entry = from.next()) {
                run.tick();
                entries.add(entry);
                holding.reach(entries.size() * (24L + entry.length));
            }
            holding.release();
        }
        if (entries.size() < 2) {
            return entries;
        }
        int type = from.label().id();
        Comparator<EdgeKey> ofEdges = atVertex || output.kind == Slot.Kind.VERTEX
                ? Comparator.comparingLong(EdgeKey::rank)
                : ScanOrder.ofEdges(run);
        entries.sort(
                output.kind == Slot.Kind.VERTEX
                        ? Comparator.comparing(Keys::vertexOfEntry, ScanOrder.ofVertices(run, List.of(from.label())))
                        : Comparator.comparing(entry -> Keys.edgeOfEntry(entry, type), ofEdges));
        return entries;
    }

    /** Of each range, the first few that pass, and all that tie with the last of them unless those are sure to lose.
     * Returns whether some of them may tie, since only then their order shows after they are sorted. */
    private boolean collectBest(Selection from, Ranking ranking, List<byte[]> best) {
        Layout element = new Layout(run, output);
        Supplier<@Nullable Object> key = Reads.held(run, output, ranking.key());
        Value[] others = Expressions.all(ranking.tieBreakers(), element);
        boolean tiesInOrder = others.length == 0 && from.hasTiesInScanOrder() && ScanOrder.followsOrdinals(run);
        int range = -1;
        long wanted = 0;
        int firstTie = 0;
        boolean ascending = false;
        Object last = null;
        boolean mayTie = false;
        for (byte[] entry = from.next(); entry != null; entry = from.next()) {
            if (from.range() != range) {
                mayTie |= !best.isEmpty();
                range = from.range();
                wanted = ranking.limit();
                ascending = !ranking.descending();
                last = null;
            }
            Object value = load(from, entry) ? key.get() : null;
            if (value == null) {
                continue;
            }
            boolean ties = last != null && Comparisons.order(value, last) == 0;
            if (wanted <= 0 && !ties) {
                from.skipRange();
            } else if (test.getAsBoolean() && allExist(others)) {
                mayTie |= ties;
                firstTie = ties ? firstTie : best.size();
                last = value;
                best.add(entry);
                // NaN sorts last, yet loses to every number in min() and max().
                wanted -= ranking.oneClass() && value instanceof Number number && Double.isNaN(number.doubleValue())
                        ? 0
                        : 1;
                if (wanted <= 0 && (ranking.oneClass() || (tiesInOrder && ascending))) {
                    from.skipRange();
                } else if (tiesInOrder && run.tuning.isLarge(-wanted, MANY_TIES)) {
                    wanted += best.size() - firstTie;
                    best.subList(firstTie, best.size()).clear();
                    ascending = true;
                    last = null;
                    from.rereadTiesAscending(entry);
                }
            }
        }
        return mayTie || ranking.oneClass();
    }

    private static boolean allExist(Value[] values) {
        for (Value value : values) {
            if (value.get() == Value.NONE) {
                return false;
            }
        }
        return true;
    }
}
