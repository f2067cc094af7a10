package io.cairngraph.process.pattern;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.access.AccessPath;
import io.cairngraph.process.access.Scan;
import io.cairngraph.process.exec.Divisible;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row for each match of a pattern, or one with a bulk for all that agree in what is read of them. It chooses the
 * order when its first input row comes, and may choose the written one.
 */
public final class PatternJoin extends Stage implements AccessPath, Divisible {
    private static final int WORTH_DIVIDING = 400_000;

    private final Pattern pattern;
    private final Layout before;
    private final Layout after;
    private final Match match;

    /** For each of the input's variables its slot in the input, and null for the others. */
    private final @Nullable Slot[] inputs;

    private final Runnable passInput;

    private boolean chosen;
    private boolean holdsRow;
    private @Nullable Operator written;
    private @Nullable Runnable passWritten;
    private Bulk writtenBulk = new Bulk();
    private @Nullable JoinPlan plan;
    private JoinStep[] steps = {};

    /** The present input row, as a batch of one. */
    private final Batch inputRow;

    /** The next row of the last step's batch. */
    private int row;

    private int rows;
    private final long outputs;

    /** Takes the first variable's vertices where they come in pieces: from a scan, or from a division among cores. */
    private Sources.@Nullable Given pieces;

    /** The first variable's vertices, where they are read one by one and not held. */
    private @Nullable Layout scan;

    private @Nullable Operator scanOperator;
    private int[] scanned = {};
    private boolean isScanning;

    /** The first variable's vertices, where cores share them by their positions. */
    private int @Nullable [] divided;

    private PatternJoin(Layout layout, Pattern pattern, @Nullable Slot[] inputs) {
        super(layout);
        this.pattern = pattern;
        this.inputs = inputs;
        this.before = layout.fedBy(input);
        this.match = new Match(pattern, new ArrayList<>());
        this.inputRow = new Batch(match, pattern.variablesOf(Pattern.Origin.INPUT), 0);
        this.outputs = pattern.variablesRead();
        this.after = layout.fedBy(this);
        after.bulk = new Bulk();
        after.current = pattern.current() < 0 ? Slot.of(null) : match.slots[pattern.current()];
        after.bindings = before.bindings.stream()
                .filter(each -> !pattern.outputs().containsKey(each.name()))
                .map(each ->
                        each.fromOutside() ? each : new Layout.Binding(each.name(), new Slot(each.slot().kind), false))
                .toList();
        this.passInput = copy(before, after.bindings);
        pattern.outputs().forEach((name, variable) -> after.bind(name, match.slots[variable]));
    }

    /** Returns the operator that finds the matches. */
    public static Operator append(Layout layout, Pattern pattern) {
        layout.retain(pattern.written().before(pattern.demand()).reads());
        @Nullable Slot[] inputs = new Slot[pattern.variables().size()];
        for (int i = 0; i < inputs.length; i++) {
            Pattern.Variable variable = pattern.variables().get(i);
            if (variable.origin() == Pattern.Origin.INPUT) {
                Slot slot =
                        variable.label() == null ? layout.currentAs(Slot.Kind.VERTEX) : layout.slotOf(variable.label());
                if (slot == null || slot.kind != Slot.Kind.VERTEX) {
                    return layout.append(pattern.written()).operator;
                }
                inputs[i] = slot;
            }
        }
        PatternJoin join = new PatternJoin(layout, pattern, inputs);
        layout.operator = join;
        layout.current = join.after.current;
        layout.bulk = join.after.bulk;
        layout.bindings = join.after.bindings;
        return join;
    }

    private Runnable copy(Layout from, List<Layout.Binding> to) {
        List<Slot> pairs = new ArrayList<>();
        for (Layout.Binding each : to) {
            Slot source = from.slotOf(each.name());
            if (source != null && source != each.slot()) {
                Collections.addAll(pairs, source, each.slot());
            }
        }
        return () -> {
            for (int i = 0; i < pairs.size(); i += 2) {
                pairs.get(i + 1).assign(pairs.get(i), run);
            }
        };
    }

    /** False if there is no input row to choose by. */
    private boolean choose() {
        if (!chosen && input.next()) {
            chosen = true;
            holdsRow = true;
            follow(JoinPlan.choose(run, pattern, inputVertices()));
        }
        return chosen;
    }

    private int[] inputVertices() {
        return Arrays.stream(inputs)
                .mapToInt(slot -> slot == null ? -1 : slot.vertex)
                .toArray();
    }

    private void follow(@Nullable JoinPlan order) {
        plan = order;
        if (order == null) {
            buildWritten();
            return;
        }
        List<JoinStep> listed = new ArrayList<>();
        for (JoinOrder each = order.order; each != null; each = each.next()) {
            StepBuilder builder = new StepBuilder(run, order, each, match);
            listed.add(builder.listed());
            pieces = listed.size() == 2 ? builder.given : pieces;
        }
        steps = listed.toArray(new JoinStep[0]);
        JoinOrder first = order.order.next();
        boolean scans = order.order.binds() == 0 && first != null && order.domains.of(first.vertex()) == null;
        scan = scans && first != null ? order.scan(run, first.vertex(), found -> scanOperator = found) : null;
    }

    private void buildWritten() {
        Layout end = before.fedBy(new Operator() {
            @Override
            public boolean next() {
                return nextInput();
            }

            @Override
            public void reset() {}
        });
        Plan rest = pattern.written();
        int first = rest.at(0) instanceof Node.Retain ? 1 : 0;
        if (rest.at(first) instanceof Node.Scan start) {
            scanOperator = Scan.append(end, start);
            rest = rest.slice(first + 1, rest.size());
        }
        end.append(rest);
        Runnable labels = copy(end, after.bindings);
        written = end.operator;
        passWritten = () -> {
            labels.run();
            if (pattern.current() >= 0) {
                after.current.assign(end.current, run);
            }
            after.bulk.value = end.bulk.value;
        };
        writtenBulk = end.bulk;
    }

    private boolean nextInput() {
        boolean has = holdsRow || input.next();
        holdsRow = false;
        return has;
    }

    @Override
    public boolean next() {
        if (!choose()) {
            return false;
        }
        if (written != null) {
            boolean has = written.next();
            if (has) {
                Objects.requireNonNull(passWritten).run();
            }
            return has;
        }
        if (row == rows && !nextBatch()) {
            return false;
        }
        Batch batch = steps[steps.length - 1].rows;
        match.load(batch, row, outputs);
        after.bulk.value = batch.weights[row++];
        return true;
    }

    private boolean nextBatch() {
        row = 0;
        rows = 0;
        rows = fill(steps.length - 1) ? steps[steps.length - 1].rows.size : 0;
        return rows > 0;
    }

    /** Makes a step's next batch, and for that as many of those before it as are needed. */
    private boolean fill(int depth) {
        JoinStep step = steps[depth];
        Batch extended = depth == 0 ? inputRow : steps[depth - 1].rows;
        while (!step.next()) {
            if (!(depth == 0 ? takeInput() : (depth == 1 && scan != null) ? scanMore(scan) : fill(depth - 1))) {
                return false;
            }
            step.candidates.start(extended);
        }
        step.inherit(extended);
        return true;
    }

    private boolean takeInput() {
        if (!nextInput()) {
            return false;
        }
        passInput.run();
        inputRow.clear(null, 1);
        inputRow.size = 1;
        inputRow.weights[0] = before.bulk.value;
        for (int i = 0; i < inputs.length; i++) {
            Slot slot = inputs[i];
            if (slot != null) {
                inputRow.vertices(i)[0] = slot.vertex;
            }
        }
        return true;
    }

    /** Reads a growing piece of the scan, which starts again for each input row. */
    private boolean scanMore(Layout from) {
        if (scanned.length < run.tuning.threshold(Batch.LARGEST)) {
            scanned = new int[Math.max(1, 4 * scanned.length)];
        }
        int size = 0;
        while (size == 0) {
            if (!isScanning) {
                if (!fill(0)) {
                    return false;
                }
                from.operator.reset();
            }
            size = from.operator.nextVertices(from.current, scanned);
            isScanning = size == scanned.length;
        }
        Objects.requireNonNull(pieces).give(scanned, 0, size);
        return true;
    }

    @Override
    public long count(Bulk bulk) {
        if (!choose() || bulk != after.bulk) {
            return super.count(bulk);
        }
        if (written != null) {
            return written.count(writtenBulk);
        }
        long count = 0;
        while (row < rows || nextBatch()) {
            for (long[] weights = steps[steps.length - 1].rows.weights; row < rows; row++) {
                count = Bulk.add(count, weights[row]);
            }
        }
        return count;
    }

    @Override
    public @Nullable List<Ordinals.Range> divide() {
        JoinPlan order = choose() ? plan : null;
        if (written != null) {
            return scanOperator instanceof Divisible source ? source.divide() : null;
        }
        JoinOrder first = order == null ? null : order.order.next();
        if (order == null || first == null || !run.tuning.isLarge((long) order.order.cost(), WORTH_DIVIDING)) {
            return null;
        }
        // A sort asks again once it has given all of its rows.
        if (!nextInput()) {
            return null;
        }
        List<Ordinals.Range> ranges = scanOperator instanceof Divisible source ? source.divide() : null;
        if (ranges != null) {
            return ranges;
        }
        divided = scan != null ? JoinPlan.drain(run, scan) : order.vertices(run, first.vertex());
        return List.of(new Ordinals.Range(0, divided.length));
    }

    @Override
    public void read(Divisible owner, List<Ordinals.Range> part) {
        PatternJoin whole = (PatternJoin) owner;
        if (!chosen) {
            chosen = true;
            input.next();
            follow(whole.plan);
            scan = whole.divided == null ? scan : null;
        }
        if (written == null && steps[0].rows.size == 0) {
            holdsRow = true;
            fill(0);
        }
        isScanning = true;
        if (whole.divided != null) {
            Objects.requireNonNull(pieces)
                    .give(
                            whole.divided,
                            part.isEmpty() ? 0 : part.get(0).from(),
                            part.isEmpty() ? 0 : part.get(0).to());
            steps[1].candidates.start(steps[0].rows);
        } else {
            ((Divisible) Objects.requireNonNull(scanOperator))
                    .read((Divisible) Objects.requireNonNull(whole.scanOperator), part);
        }
    }

    /** What was worked out holds for as long as the graph is as it was. */
    @Override
    protected void forget() {
        holdsRow = false;
        row = rows;
        isScanning = false;
        for (JoinStep step : steps) {
            step.candidates.stop();
        }
        if (written != null) {
            written.reset();
        } else if (plan != null && !plan.holdsIn(run.transaction)) {
            chosen = false;
        }
    }

    @Override
    public Description describe() {
        boolean takesInput = pattern.variablesOf(Pattern.Origin.INPUT) != 0;
        if (!chosen && !takesInput) {
            chosen = true;
            follow(JoinPlan.choose(run, pattern, inputVertices()));
        }
        JoinPlan order = plan;
        if (order == null) {
            Description start = scanOperator instanceof AccessPath path ? path.describe() : null;
            String words = chosen || !takesInput ? "in the written order" : "in an order that the first row decides";
            return start == null
                    ? new Description(words, null, -1)
                    : new Description(words + ", from " + start.words(), start.suggestedIndex(), -1);
        }
        return new JoinDescription(run, order).describe();
    }

    @Override
    public long keysRead() {
        return (scanOperator instanceof AccessPath path ? path.keysRead() : 0)
                + match.lists.stream().mapToLong(list -> list.edgesRead).sum();
    }
}
