package io.cairngraph.process.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known, while compiling, about the rows at one point of a pipeline. */
final class Shape {
    /** Which steps that look beyond one row may be compiled here. */
    enum Reach {
        /** None: the rows are only a part of what such a step would see. */
        ROW,
        /** {@code dedup()}, {@code order()} and {@code range()}, round by round in a {@code repeat()}. */
        ROUND,
        STREAM
    }

    /** A step label. One from outside this pipeline stays the same for all of its rows. */
    record Binding(String label, Slot slot, boolean fromOutside) {}

    final Run run;
    Operator operator;
    Slot current;
    Bulk bulk;
    Reach reach;
    /** Oldest first. */
    List<Binding> bindings = List.of();
    /** Holds a {@link Trail}, if paths are kept. */
    @Nullable
    Slot path;

    @Nullable
    Repeat enclosingRepeat;

    @Nullable
    Slot loops;
    /** Whether the current edge knows the end from which it was reached. */
    boolean knowsOrigin;
    /** From 2 on, many rows may stand on one vertex: 0 is one row, 1 is distinct rows, and each hop adds one. */
    int spread;
    /** The source of the current slot, as long as only filters have followed it. */
    @Nullable
    Ranked source;
    /** Between {@code values(key)} and {@code min()} or {@code max()}: the source that was asked for the best first. */
    @Nullable
    Ranked rankedValues;
    /** The scan that starts the whole pipeline, as long as each step since has looked at one row alone. */
    @Nullable
    Scan divisible;
    /** Whether a reducing step has replaced the traversers, and with them their labels. */
    boolean reduced;

    Shape(Run run, Operator operator, Slot current, Bulk bulk, Reach reach) {
        this.run = run;
        this.operator = operator;
        this.current = current;
        this.bulk = bulk;
        this.reach = reach;
    }

    Shape copy() {
        Shape copy = new Shape(run, operator, current, bulk, reach);
        copy.bindings = bindings;
        copy.path = path;
        copy.enclosingRepeat = enclosingRepeat;
        copy.loops = loops;
        copy.knowsOrigin = knowsOrigin;
        copy.spread = spread;
        copy.source = source;
        copy.divisible = divisible;
        copy.rankedValues = rankedValues;
        copy.reduced = reduced;
        return copy;
    }

    /** The start of a pipeline that runs on each of these rows in turn. */
    Shape child(Reach childReach) {
        Shape child = new Shape(run, new Operator.Once(), current, new Bulk(), childReach);
        if (!bindings.isEmpty()) {
            child.bindings = bindings.stream()
                    .map(binding -> new Binding(binding.label(), binding.slot(), true))
                    .toList();
        }
        child.path = path;
        child.loops = loops;
        child.knowsOrigin = knowsOrigin;
        return child;
    }

    /** The start of a pipeline that runs on an object with no history. */
    Shape fresh(Slot slot) {
        return new Shape(run, new Operator.Once(), slot, new Bulk(), Reach.STREAM);
    }

    /** Appends an operator that moves each traverser to a new object. */
    void moveTo(Operator next, Slot object) {
        Slot before = path;
        arrive(next, object, before);
        if (before != null) {
            run.kindsInPaths.add(object.kind);
            changePath(() -> new Trail((Trail) before.value, object.copy()));
        }
    }

    /** Appends an operator that has itself kept the path. */
    void arrive(Operator next, Slot object, @Nullable Slot itsPath) {
        operator = next;
        current = object;
        path = itsPath;
        knowsOrigin = false;
        source = null;
    }

    void filter(BooleanSupplier test) {
        operator = new Filter(this, test);
    }

    /** Appends an operator that gives a row for each value that is not null. */
    void map(Value value) {
        Spread spreading = new Spread(this, value);
        moveTo(spreading, spreading.output);
    }

    void bind(Set<String> labels) {
        List<Binding> more = new ArrayList<>(bindings);
        labels.forEach(label -> more.add(new Binding(label, current, false)));
        bindings = more;
        Slot before = path;
        if (before != null) {
            changePath(() -> Trail.in(before).labelled(labels));
        }
    }

    private void changePath(Supplier<Trail> change) {
        Slot after = new Slot(Slot.Kind.VALUE);
        operator = new Compute(this, () -> after.value = change.get());
        path = after;
    }

    /** For a step that looks beyond one row: it is the last that could divide the scan. */
    @Nullable
    Scan takeDivisible() {
        Scan scan = divisible;
        divisible = null;
        return scan;
    }

    /**
     * Puts a {@link Frontier} in place of a hop that has just been added, if rows are nothing but its vertices.
     *
     * @return whether it did
     */
    boolean mergeIntoHop(boolean keepsBulks) {
        if (!(operator instanceof Expand hop
                && hop.output == current
                && current.kind == Slot.Kind.VERTEX
                && isBare())) {
            return false;
        }
        Frontier frontier = new Frontier(hop, bulk, keepsBulks);
        arrive(frontier, frontier.output, null);
        bulk = frontier.bulk;
        return true;
    }

    /** The newest slot with a label. */
    @Nullable
    Slot slotOf(String label) {
        for (int i = bindings.size() - 1; i >= 0; i--) {
            if (bindings.get(i).label().equals(label)) {
                return bindings.get(i).slot();
            }
        }
        return null;
    }

    /** Whether a row is nothing but its current object. */
    boolean isBare() {
        return path == null && bindings.stream().allMatch(Binding::fromOutside);
    }

    /** For every slot that belongs to a row, the current one first. */
    Transfer transfer() {
        List<Slot> slots = new ArrayList<>(2);
        slots.add(current);
        for (Binding binding : bindings) {
            if (!binding.fromOutside() && !slots.contains(binding.slot())) {
                slots.add(binding.slot());
            }
        }
        if (path != null) {
            slots.add(path);
        }
        return new Transfer(slots, bulk);
    }

    /** Appends an operator that holds rows back. */
    void cross(Operator next, Transfer transfer) {
        operator = next;
        current = transfer.to[0];
        bulk = transfer.toBulk;
        path = path == null ? null : transfer.successorOf(path);
        source = null;
        if (!bindings.isEmpty()) {
            bindings = bindings.stream()
                    .map(each -> each.fromOutside()
                            ? each
                            : new Binding(each.label(), transfer.successorOf(each.slot()), false))
                    .toList();
        }
    }
}
