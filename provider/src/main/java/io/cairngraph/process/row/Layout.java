package io.cairngraph.process.row;

import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the parts of a row are, at one point of a pipeline that is being built. */
public final class Layout {
    /** How much of the path is kept. */
    public enum History {
        NONE,
        LABELLED,
        WHOLE
    }

    /** A label's slot, or a loop's count of rounds. One from outside stays the same until the pipeline is reset. */
    public record Binding(String name, Slot slot, boolean fromOutside) {
        Binding outside() {
            return fromOutside ? this : new Binding(name, slot, true);
        }
    }

    /** No label starts with it. */
    private static final String HIDDEN = "~";

    public final Run run;
    public Operator operator;
    public Slot current;
    public Bulk bulk = new Bulk();
    public List<Binding> bindings = List.of();
    public History history;

    /** How many loops are around this point. */
    public int depth;

    /** Null once nothing reads it. */
    public @Nullable Slot sack;

    /** Holds a {@link Trail}; null while the history starts at the present object. */
    private @Nullable Slot trail;

    /** If not null, the trail's slot is empty until this is asked, so that a row which is dropped first costs no trail. */
    private @Nullable Supplier<Trail> trailOnDemand;

    /** The start of a pipeline that runs on an object with no history. */
    public Layout(Run run, Slot object) {
        this.run = run;
        this.operator = new Operator.Once();
        this.current = object;
        this.history = run.history;
        this.sack = run.initialSack;
    }

    /** The start of a whole query, before any object. */
    public static Layout root(Run run, Slot argument) {
        Layout layout = new Layout(run, argument);
        layout.trail = run.history == History.NONE ? null : Slot.of(Trail.EMPTY);
        return layout;
    }

    public Layout fresh(Slot object) {
        return new Layout(run, object);
    }

    /** The same row, as the start of another pipeline. */
    public Layout fedBy(Operator source) {
        Layout copy = fresh(current);
        copy.operator = source;
        copy.bulk = bulk;
        copy.bindings = bindings;
        copy.history = history;
        copy.depth = depth;
        copy.sack = sack;
        copy.trail = trail;
        copy.trailOnDemand = trailOnDemand;
        return copy;
    }

    /** The start of a pipeline that is reset for each of these rows, and gets it with a bulk of one. */
    public Layout child() {
        Layout child = fedBy(new Operator.Once());
        child.bulk = new Bulk();
        if (!bindings.isEmpty()) {
            child.bindings = new ArrayList<>(bindings);
            child.bindings.replaceAll(Binding::outside);
        }
        return child;
    }

    /**
     * As {@link #child}, for a parent that takes only a value or an answer from it. Such a parent may have dropped its path,
     * but the child's rows still differ by the ways that they take from here.
     */
    public Layout subquery() {
        Layout child = child();
        child.history = run.history;
        return child;
    }

    /** For a test of an object that the row may move to, and which does not read the path. */
    public Layout at(Slot object) {
        Layout other = fedBy(operator);
        other.current = object;
        other.useTrail(null);
        return other;
    }

    public Layout append(Plan plan) {
        run.builder.build(plan, this);
        return this;
    }

    /** Appends an operator that moves each row to a new object. */
    public void moveTo(Operator next, Slot object) {
        Supplier<Trail> before = history == History.WHOLE ? trailValue() : null;
        operator = next;
        current = object;
        if (before != null) {
            changeTrail(() -> before.get().extend(object, Collections.emptySet(), run));
        }
    }

    /** After an operator that gives a row with no history. */
    public void startAnew(Operator next, Slot object) {
        operator = next;
        current = object;
        bulk = new Bulk();
        bindings = List.of();
        history = run.history;
        sack = run.initialSack;
        useTrail(null);
    }

    /** The present object in a slot of a kind, converted if need be. */
    public Slot currentAs(Slot.Kind kind) {
        if (current.kind != kind) {
            Slot from = current;
            Slot to = new Slot(kind);
            // Not a Compute, which a count would skip, and with it the error for an object of another kind.
            operator = new Stage(this) {
                @Override
                public boolean next() {
                    if (!input.next()) {
                        return false;
                    }
                    to.assign(from, run);
                    return true;
                }
            };
            current = to;
        }
        return current;
    }

    public void label(List<String> names, boolean onMove) {
        names.forEach(name -> bind(name, current));
        if (history == History.NONE) {
            return;
        }
        Set<String> labels = Collections.unmodifiableSet(new LinkedHashSet<>(names));
        Supplier<Trail> before = trailValue();
        Slot object = current;
        boolean whole = history == History.WHOLE;
        changeTrail(() -> {
            Trail old = before.get();
            if (whole && old.length > 0) {
                return old.labelled(labels);
            }
            Trail longer = old.extend(object, labels, run);
            if (object.kind == Slot.Kind.VALUE && object.value == null) {
                // TinkerPop never takes a null for the object that it has just labelled.
                return onMove ? longer.extend(object, labels, run) : longer;
            }
            return !onMove && old.length > 0 && longer.endsAs(old) ? old.labelled(labels) : longer;
        });
    }

    /** An earlier object of that name still tells rows apart. */
    public void bind(String name, Slot slot) {
        List<Binding> all = new ArrayList<>(bindings);
        all.replaceAll(each ->
                each.name.equals(name) ? new Binding(HIDDEN + name + all.size(), each.slot, each.fromOutside) : each);
        all.add(new Binding(name, slot, false));
        bindings = all;
    }

    public static String loopName(int depth) {
        return HIDDEN + HIDDEN + depth;
    }

    public static boolean isLoop(String name) {
        return name.startsWith(HIDDEN + HIDDEN);
    }

    /** Holds the rounds that a loop has finished. After a reducing step TinkerPop counts none. */
    public Slot rounds(int loop) {
        Slot slot = slotOf(loopName(loop));
        return slot != null ? slot : Slot.of(0);
    }

    public @Nullable Slot slotOf(String name) {
        for (int i = 0; i < bindings.size(); i++) {
            if (bindings.get(i).name.equals(name)) {
                return bindings.get(i).slot;
            }
        }
        return null;
    }

    public void retain(Traits kept) {
        if (!kept.has(Trait.PATH)) {
            history = History.NONE;
            useTrail(null);
        }
        sack = kept.has(Trait.SACK) ? sack : null;
        if (!kept.has(Trait.ALL_LABELS) && !bindings.isEmpty()) {
            bindings = new ArrayList<>(bindings);
            bindings.removeIf(each -> !kept.labels().contains(each.name) && !isLoop(each.name));
        }
    }

    public Supplier<Trail> trailValue() {
        if (trailOnDemand != null) {
            return trailOnDemand;
        }
        Slot slot = trail;
        Slot first = current;
        if (slot != null) {
            return () -> Trail.in(slot);
        }
        return history == History.WHOLE
                ? () -> Trail.EMPTY.extend(first, Collections.emptySet(), run)
                : () -> Trail.EMPTY;
    }

    /** Null if no path is kept. It may append an operator. */
    public @Nullable Slot trail() {
        if (trail == null && history != History.NONE) {
            changeTrail(trailValue());
        }
        if (trailOnDemand != null) {
            Supplier<Trail> make = trailOnDemand;
            operator = new Compute(this, () -> {
                Trail unused = make.get();
            });
            trailOnDemand = null;
        }
        return trail;
    }

    private void useTrail(@Nullable Slot slot) {
        trail = slot;
        trailOnDemand = null;
    }

    public void setTrail(@Nullable Slot slot) {
        useTrail(slot);
        history = slot == null ? History.NONE : run.history;
    }

    private void changeTrail(Supplier<Trail> change) {
        Slot after = new Slot(Slot.Kind.VALUE);
        operator = new Compute(this, () -> after.value = null);
        trail = after;
        trailOnDemand = () -> {
            if (after.value == null) {
                after.value = change.get();
            }
            return Trail.in(after);
        };
    }

    /** Whether a row is nothing but its present object. */
    public boolean isBare() {
        for (Binding binding : bindings) {
            if (!binding.fromOutside) {
                return false;
            }
        }
        return history == History.NONE && sack == null;
    }
}
