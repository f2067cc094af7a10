package io.cairngraph.process.exec;

import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Lets the rows of several pipelines go on as one. A part of a row that is in the same slot in all of them stays there. */
final class Junction {
    private final Run run;
    private final List<Layout> children;
    private final List<Slot> to = new ArrayList<>();

    /** For each slot in {@link #to}, its source in each child. */
    private final List<List<Slot>> from = new ArrayList<>();

    Junction(Run run, List<Layout> children) {
        this.run = run;
        this.children = children;
    }

    Slot objects() {
        return join(child -> child.current);
    }

    /** Makes a parent's layout that of its children's rows, apart from their bulks. It may append to the children. */
    void continueIn(Layout parent) {
        Set<String> names = new LinkedHashSet<>();
        children.forEach(child -> child.bindings.forEach(binding -> names.add(binding.name())));
        List<Layout.Binding> bindings = new ArrayList<>(names.size());
        for (String name : names) {
            Slot slot = join(child -> Objects.requireNonNullElseGet(
                    child.slotOf(name), () -> Slot.of(Layout.isLoop(name) ? 0 : Value.NONE)));
            bindings.add(
                    new Layout.Binding(name, slot, parent.bindings.contains(new Layout.Binding(name, slot, true))));
        }
        parent.bindings = bindings;
        parent.current = objects();
        // A child that gives no rows has kept nothing, whatever is read after it.
        boolean keepPaths = children.stream().anyMatch(child -> child.history != Layout.History.NONE);
        parent.setTrail(
                keepPaths
                        ? join(child -> Objects.requireNonNullElseGet(child.trail(), () -> Slot.of(Trail.EMPTY)))
                        : null);
        parent.sack = children.stream().anyMatch(child -> child.sack != null)
                ? join(child -> Objects.requireNonNullElseGet(child.sack, () -> Slot.of(null)))
                : null;
    }

    private Slot join(Function<Layout, Slot> part) {
        List<Slot> slots = children.stream().map(part).toList();
        Slot first = slots.get(0);
        if (slots.stream().allMatch(first::equals)) {
            return first;
        }
        Slot joined = new Slot(slots.stream().allMatch(slot -> slot.kind == first.kind) ? first.kind : Slot.Kind.VALUE);
        to.add(joined);
        from.add(slots);
        return joined;
    }

    /** Takes a child's present row. */
    void take(int child) {
        for (int i = 0; i < to.size(); i++) {
            to.get(i).assign(from.get(i).get(child), run);
        }
    }
}
