package io.cairngraph.process.access;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.EdgeScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.cost.Condition;
import io.cairngraph.process.cost.Planner;
import io.cairngraph.process.cost.Search;
import io.cairngraph.process.cost.Selection;
import io.cairngraph.process.cost.Statistics;
import io.cairngraph.process.exec.Divisible;
import io.cairngraph.process.exec.Filter;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Identifiers;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** For each input row, the elements that pass some tests: label by label, from an index or else by reading them all. */
public final class Scan extends Stage implements AccessPath, Divisible {
    private static final int WORTH_DIVIDING = 8192;
    private static final int EDGES_WORTH_DIVIDING = 1 << 16;

    /** How one label is read: through a selection, or with none by a scan. */
    private record Part(Label label, @Nullable Selection selection, boolean hasIndex) {}

    public final Slot output;

    private final ElementKind kind;
    private final Lookup lookup;
    private final List<Condition> conditions;
    private final boolean testsOnlyLabels;
    private final boolean testsOnlyColumns;
    private final BooleanSupplier test;
    private final BooleanSupplier testAfterScanFilter;
    private final IndexRead index;

    private List<Part> parts = List.of();
    private final ArrayDeque<Object> unread = new ArrayDeque<>(2);
    private @Nullable ScanFilter scanFilter;
    private @Nullable VertexScan vertices;
    private @Nullable EdgeScan edges;
    /** Of a scan of edges that is divided: its labels, each of which stands for so many extents of sources. */
    private List<Label> dividedLabels = List.of();

    private int extents;
    private boolean opened;
    private long keysRead;

    private Scan(Layout layout, boolean ofEdges, Lookup lookup) {
        super(layout);
        this.kind = ofEdges ? ElementKind.EDGE : ElementKind.VERTEX;
        this.output = new Slot(ofEdges ? Slot.Kind.EDGE : Slot.Kind.VERTEX);
        this.lookup = lookup;
        this.conditions = Conditions.of(lookup, run);
        List<BooleanSupplier> all = new ArrayList<>(2);
        List<BooleanSupplier> rest = new ArrayList<>(0);
        Layout element = layout.at(output);
        for (Criterion criterion : lookup.filter()) {
            if (!(criterion instanceof Criterion.Has has && has.isOfLabel())) {
                all.add(Criteria.of(criterion, element));
                if (!ColumnTest.takes(criterion)) {
                    rest.add(all.get(all.size() - 1));
                }
            }
        }
        this.testsOnlyLabels = all.isEmpty();
        this.testsOnlyColumns = rest.isEmpty();
        this.test = Criteria.join(all, true);
        this.testAfterScanFilter = Criteria.join(rest, true);
        this.index = new IndexRead(run, output, lookup, test);
    }

    /** Returns the operator that finds the elements. */
    public static Operator append(Layout layout, Node.Scan node) {
        Lookup lookup = node.lookup();
        Collection<?> named = node.ids() >= 0 ? null : Conditions.idsIn(lookup.filter(), layout.run);
        if (node.ids() < 0 && named == null) {
            Scan scan = new Scan(layout, node.edges(), lookup);
            layout.moveTo(scan, scan.output);
            return scan;
        }
        ById byId = named == null
                ? new ById(
                        layout,
                        node.edges(),
                        layout.run.parameter(node.ids(), Identifiers.class).ids(),
                        false,
                        false)
                : new ById(layout, node.edges(), named.toArray(), true, lookup.ordered());
        layout.moveTo(byId, byId.output);
        Filter.append(layout, lookup.filter());
        return byId;
    }

    @Override
    public boolean next() {
        while (!nextOfPart()) {
            Object part = unread.poll();
            vertices = part instanceof VertexScan scan ? scan : null;
            keysRead += edges == null ? 0 : edges.skipped;
            edges = part instanceof EdgeScan scan ? scan : null;
            index.open(part instanceof Selection selection ? selection : null, false);
            if (part == null) {
                if (!input.next()) {
                    return false;
                }
                plan(true);
                open();
            }
        }
        return true;
    }

    @Override
    public int nextVertices(Slot vertex, int[] into) {
        int size = 0;
        while (size < into.length && next()) {
            into[size++] = vertex.vertex;
            if (vertex == output
                    && vertices != null
                    && testsOnlyColumns
                    && scanFilter != null
                    && scanFilter.isCurrent()) {
                int more = vertices.takeRead(into, size);
                keysRead += more;
                size += more;
            }
        }
        return size;
    }

    private boolean nextOfPart() {
        if (vertices != null) {
            for (output.vertex = vertices.next(); output.vertex >= 0; output.vertex = vertices.next()) {
                keysRead++;
                if ((scanFilter != null && scanFilter.isCurrent() ? testAfterScanFilter : test).getAsBoolean()) {
                    return true;
                }
            }
            return false;
        }
        while (edges != null ? nextEdge(edges) : index.next()) {
            if ((edges != null && edges.hasPassed() ? testAfterScanFilter : test).getAsBoolean()) {
                return true;
            }
        }
        return false;
    }

    private boolean nextEdge(EdgeScan scan) {
        if (!scan.next()) {
            return false;
        }
        run.tick();
        keysRead++;
        output.setEdge(scan);
        return true;
    }

    private void plan(boolean announce) {
        keysRead += entriesRead();
        Transaction transaction = run.transaction;
        Search search = new Search(conditions, lookup.ranking(), lookup.exhaustive(), -1, -1);
        parts = new ArrayList<>(1);
        for (Label label : labels()) {
            Planner planner = new Planner(run, label, search);
            Selection selection = planner.select(() -> size(label));
            parts.add(new Part(label, selection, planner.hasIndex()));
            if (announce && selection == null && !planner.hasIndex() && transaction.access() != Access.UNRESTRICTED) {
                transaction.access().beforeScan(label, search.keys());
            }
        }
        opened = announce;
    }

    /** Opens all labels at once, so that none of them meets what the transaction writes later. */
    private void open() {
        List<Label> scanned = new ArrayList<>(0);
        for (int i = 0; i <= parts.size(); i++) {
            Part part = i < parts.size() ? parts.get(i) : null;
            if (part != null && part.selection == null) {
                scanned.add(part.label);
                continue;
            }
            if (!scanned.isEmpty()) {
                unread.add(
                        kind == ElementKind.EDGE
                                ? scanEdges(EdgeScan.whole(scanned))
                                : scan(VertexScan.rangesOf(run.catalog, scanned)));
                scanned.clear();
            }
            if (part != null) {
                unread.add(Objects.requireNonNull(part.selection));
            }
        }
    }

    private EdgeScan scanEdges(List<EdgeScan.Part> ranges) {
        return new EdgeScan(run, ranges, new EdgeFilter(run, lookup.filter()));
    }

    private VertexScan scan(List<Ordinals.Range> ranges) {
        keysRead += scanFilter == null ? 0 : scanFilter.dropped();
        scanFilter = scanFilter == null || unread.isEmpty() ? new ScanFilter(run, lookup.filter()) : scanFilter;
        return new VertexScan(run, ranges, scanFilter);
    }

    @Override
    public @Nullable List<Ordinals.Range> divide() {
        if (!input.next()) {
            return null;
        }
        plan(true);
        List<Label> labels = parts.stream().map(Part::label).toList();
        List<Ordinals.Range> ranges = parts.stream().anyMatch(part -> part.selection != null)
                ? null
                : kind == ElementKind.EDGE ? divideEdges(labels) : divideVertices(labels);
        if (ranges == null) {
            open();
        }
        return ranges;
    }

    private @Nullable List<Ordinals.Range> divideVertices(List<Label> labels) {
        List<Ordinals.Range> ranges = VertexScan.rangesOf(run.catalog, labels);
        return run.tuning.isLarge(Ordinals.size(ranges), WORTH_DIVIDING) ? ranges : null;
    }

    /** One range that counts through the extents, once for each label. The transaction's own edges would be in no part. */
    private @Nullable List<Ordinals.Range> divideEdges(List<Label> labels) {
        dividedLabels = labels;
        extents = run.catalog.ordinals().limit() >> Ordinals.EXTENT_BITS;
        long end = (long) extents * labels.size();
        boolean divides =
                run.tuning.isLarge(labels.stream().mapToLong(this::size).sum(), EDGES_WORTH_DIVIDING)
                        && !run.transaction.hasWrites()
                        && run.catalog.keys().partitions() == 1
                        && end <= Integer.MAX_VALUE;
        return divides ? List.of(new Ordinals.Range(0, (int) end)) : null;
    }

    private List<EdgeScan.Part> edgesIn(List<Ordinals.Range> ranges) {
        List<EdgeScan.Part> found = new ArrayList<>(2);
        for (Ordinals.Range range : ranges) {
            for (int at = range.from(); at < range.to(); ) {
                int first = at % extents;
                int count = Math.min(extents - first, range.to() - at);
                found.add(new EdgeScan.Part(
                        dividedLabels.get(at / extents),
                        first << Ordinals.EXTENT_BITS,
                        (first + count) << Ordinals.EXTENT_BITS));
                at += count;
            }
        }
        return found;
    }

    @Override
    public void read(Divisible first, List<Ordinals.Range> part) {
        dividedLabels = ((Scan) first).dividedLabels;
        extents = ((Scan) first).extents;
        input.next();
        unread.add(kind == ElementKind.EDGE ? scanEdges(edgesIn(part)) : scan(part));
    }

    private List<Label> labels() {
        return new Statistics(run.transaction).labels(kind, conditions);
    }

    private long size(Label label) {
        return run.transaction.stored(Counters.elements(label.id()));
    }

    /** Counters answer if nothing but labels is tested. */
    @Override
    public long count(Bulk bulk) {
        if (!testsOnlyLabels || !unread.isEmpty() || vertices != null || edges != null) {
            return countRows(bulk);
        }
        long count = 0;
        while (input.next()) {
            long each = 0;
            for (Label label : labels()) {
                OptionalLong own = run.transaction.count(label);
                if (own.isEmpty()) {
                    plan(true);
                    open();
                    return Bulk.add(count, countRows(bulk));
                }
                each += own.getAsLong();
            }
            count = Bulk.add(count, Bulk.multiply(each, bulk.value));
        }
        return count;
    }

    @Override
    protected long countRows(Bulk bulk) {
        long count = 0;
        while (next()) {
            long rows = edges != null && testsOnlyColumns && edges.hasPassed() ? 1L + edges.skipPassed() : 1;
            count = Bulk.add(count, rows == 1 ? bulk.value : Bulk.multiply(rows, bulk.value));
        }
        return count;
    }

    @Override
    protected void forget() {
        keysRead += edges == null ? 0 : edges.skipped;
        unread.clear();
        index.open(null, false);
        vertices = null;
        edges = null;
    }

    @Override
    public Description describe() {
        if (!opened) {
            plan(false);
        }
        StringJoiner words = new StringJoiner(" and ").setEmptyValue("no label can match");
        List<String> scanned = new ArrayList<>();
        Map<String, Object> suggested = null;
        double elements = 0;
        for (Part part : parts) {
            if (part.selection != null) {
                words.add(part.selection.toString());
                elements += part.selection.estimate(size(part.label));
            } else {
                scanned.add(part.label.name());
                elements += size(part.label);
                suggested = suggested != null || part.hasIndex ? suggested : suggestionFor(part.label);
            }
        }
        return new Description(
                (scanned.isEmpty() ? words : words.add("full scan of " + String.join(", ", scanned))).toString(),
                suggested,
                elements);
    }

    /** The keys that are tested for equality, and then one of a range or of the order. */
    private @Nullable Map<String, Object> suggestionFor(Label label) {
        Set<String> keys = new LinkedHashSet<>();
        String last = lookup.ranking() == null ? null : lookup.ranking().key();
        for (Criterion criterion : lookup.filter()) {
            if (criterion instanceof Criterion.Has has && has.isOfProperty()) {
                if (has.predicate().form() == Predicate.Form.EQUALITY) {
                    keys.add(has.key());
                } else if (Planner.narrows(run.catalog, label, has.key(), run.predicate(has.predicate()))) {
                    last = has.key();
                }
            }
        }
        if (last != null) {
            keys.add(last);
        }
        Map<String, Object> index = new LinkedHashMap<>();
        index.put("on", kind == ElementKind.VERTEX ? "vertex" : "edge");
        index.put("label", label.name());
        index.put("keys", new ArrayList<>(keys));
        return keys.isEmpty() ? null : index;
    }

    private long entriesRead() {
        long entries = 0;
        for (Part part : parts) {
            entries += part.selection == null ? 0 : part.selection.keysRead();
        }
        return entries;
    }

    @Override
    public long keysRead() {
        return keysRead
                + (edges == null ? 0 : edges.skipped)
                + (opened ? entriesRead() : 0)
                + (scanFilter == null ? 0 : scanFilter.dropped());
    }
}
