package io.cairngraph.process.query;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.EdgeScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.plan.Condition;
import io.cairngraph.process.plan.Planner;
import io.cairngraph.process.plan.Ranking;
import io.cairngraph.process.plan.Search;
import io.cairngraph.process.plan.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** For each input row, the candidates for some conditions: label by label, from an index or else by reading them all. */
final class Scan extends Stage implements Ranked, Run.Reader {
    final Slot output;
    private final ElementKind kind;
    private final List<Condition> conditions;
    private final boolean exhaustive;
    private @Nullable Ranking ranking;

    private final List<Selection> selections = new ArrayList<>(1);
    private final List<Label> scanned = new ArrayList<>(1);
    private int current;
    private @Nullable VertexScan vertices;
    private @Nullable Sieve sieve;
    private @Nullable EdgeScan edges;
    private @Nullable UnaryOperator<List<Ordinals.Range>> divider;
    private boolean opened;
    private int dividedAmong = 1;
    private long keysRead;

    Scan(Shape shape, ElementKind kind, List<Condition> conditions, boolean exhaustive) {
        super(shape);
        this.output = new Slot(kind == ElementKind.VERTEX ? Slot.Kind.VERTEX : Slot.Kind.EDGE);
        this.kind = kind;
        this.conditions = conditions;
        this.exhaustive = exhaustive;
        run.readers.add(this);
    }

    @Override
    public void rankBy(Ranking wanted) {
        ranking = wanted;
        conditions.add(new Condition.Has(wanted.key(), null));
    }

    /** Lets something take part of the vertices to be scanned; it returns what is left. */
    void divideWith(UnaryOperator<List<Ordinals.Range>> newDivider) {
        divider = newDivider;
    }

    /** Whether every element that this scan gives passes a test already. */
    @SuppressWarnings("ReferenceEquality")
    boolean settles(HasContainer container) {
        for (Condition condition : conditions) {
            if (condition instanceof Condition.HasLabel label && label.predicate() == container.getPredicate()) {
                return T.label.getAccessor().equals(container.getKey());
            }
        }
        return false;
    }

    /** Whether the vertices for which {@link #isSifted} holds have passed a test. */
    boolean sifts(HasContainer container) {
        return kind == ElementKind.VERTEX && Sieve.covers(conditions, container);
    }

    /** For the present row. */
    boolean isSifted() {
        return sieve != null && current >= selections.size() && sieve.isCurrent();
    }

    @Override
    public void skipWorse() {
        if (current < selections.size() && selections.get(current).isRanked()) {
            selections.get(current).skipRange();
        }
    }

    @Override
    boolean next() {
        while (!(nextSelected() || nextScanned())) {
            if (!input.next()) {
                return false;
            }
            open();
        }
        return true;
    }

    private boolean nextSelected() {
        for (; current < selections.size(); current++) {
            Selection selection = selections.get(current);
            for (byte[] entry = selection.next(); entry != null; entry = selection.next()) {
                run.tick();
                if (kind == ElementKind.EDGE) {
                    if (output.readEdge(
                            run.transaction,
                            Keys.edgeOfEntry(entry, selection.label().id()))) {
                        return true;
                    }
                } else {
                    // A vertex that is hidden or gone has no values, so the test of the condition drops it.
                    output.vertex = Keys.vertexOfEntry(entry);
                    return true;
                }
            }
        }
        return false;
    }

    private boolean nextScanned() {
        if (vertices != null) {
            output.vertex = vertices.next();
            if (output.vertex < 0) {
                return false;
            }
        } else if (edges != null && edges.next()) {
            EdgeKey key = edges.key();
            output.setEdge(key.source(), key.type(), key.rank(), key.target(), edges.row(), edges.readAt());
        } else {
            return false;
        }
        run.tick();
        keysRead++;
        return true;
    }

    /** Plans and opens all labels at once, so that none of them meets what the transaction writes later. */
    private void open() {
        selections.forEach(selection -> keysRead += selection.keysRead());
        keysRead += sieve == null ? 0 : sieve.dropped();
        sieve = null;
        selections.clear();
        scanned.clear();
        current = 0;
        opened = true;
        if (divider != null && run.share != null) {
            scanVertices(run.share);
            return;
        }
        plan(selections, scanned, true);
        vertices = null;
        edges = null;
        if (kind == ElementKind.EDGE && !scanned.isEmpty()) {
            edges = new EdgeScan(run, List.copyOf(scanned));
        } else if (!scanned.isEmpty()) {
            List<Ordinals.Range> all = VertexScan.rangesOf(run.catalog, scanned);
            List<Ordinals.Range> own = divider == null ? all : divider.apply(all);
            dividedAmong = own.equals(all) ? 1 : Workers.COUNT;
            scanVertices(own);
        }
    }

    private void scanVertices(List<Ordinals.Range> ranges) {
        sieve = new Sieve(run, conditions);
        vertices = new VertexScan(run, ranges, sieve);
    }

    private void plan(List<Selection> indexed, List<Label> unindexed, boolean announce) {
        Transaction transaction = run.transaction;
        Search search = new Search(conditions, ranking, exhaustive, -1, -1);
        for (Label label : labels()) {
            Planner planner = new Planner(run, label, search);
            Selection selection = planner.select(() -> transaction.stored(Counters.elements(label.id())));
            if (selection != null) {
                indexed.add(selection);
                continue;
            }
            unindexed.add(label);
            if (announce && !planner.hasIndex() && transaction.access() != Access.UNRESTRICTED) {
                transaction.access().beforeScan(label, search.keys());
            }
        }
    }

    private List<Label> labels() {
        List<Label> labels = new ArrayList<>(2);
        for (Label label : run.catalog.labels(kind)) {
            if (Condition.canAllHold(conditions, run.catalog, label)
                    && run.transaction.access().sees(label)) {
                labels.add(label);
            }
        }
        return labels;
    }

    /** Only reached when no filter follows, so that all conditions are on the label, and counters can answer. */
    @Override
    long count(Bulk bulk) {
        long each = 0;
        for (Label label : labels()) {
            OptionalLong count = run.transaction.count(label);
            if (count.isEmpty()) {
                return super.count(bulk);
            }
            each += count.getAsLong();
        }
        return each * input.count(bulk);
    }

    @Override
    void forget() {
        current = selections.size();
        vertices = null;
        edges = null;
    }

    @Override
    public String plan() {
        List<Selection> indexed = new ArrayList<>();
        List<Label> unindexed = new ArrayList<>();
        plan(indexed, unindexed, false);
        return describe(indexed, unindexed);
    }

    @Override
    public @Nullable String lastPlan() {
        return opened
                ? describe(selections, scanned) + (dividedAmong > 1 ? " on " + dividedAmong + " threads" : "")
                : null;
    }

    private static String describe(List<Selection> indexed, List<Label> unindexed) {
        StringJoiner plan = new StringJoiner(" and ").setEmptyValue("no label can match");
        indexed.forEach(selection -> plan.add(selection.toString()));
        return (unindexed.isEmpty() ? plan : plan.add("labels " + unindexed)).toString();
    }

    @Override
    public long keysRead() {
        long others = dividedAmong == 1
                ? 0
                : run.twins.stream()
                        .mapToLong(twin -> twin.readers.get(0).keysRead())
                        .sum();
        return keysRead
                + others
                + (sieve == null ? 0 : sieve.dropped())
                + selections.stream().mapToLong(Selection::keysRead).sum();
    }
}
