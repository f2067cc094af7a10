package io.cairngraph.process.query;

import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Runs child pipelines on each row: all of them, the first that gives anything, or a chosen one. */
final class Branch extends Stage {
    final Slot output;
    final Slot path = new Slot(Slot.Kind.VALUE);
    final Bulk bulk = new Bulk();
    private final Bulk inputBulk;
    private final Shape[] children;
    private final boolean firstThatGives;
    private @Nullable IntSupplier chooser;
    private int child;
    private boolean gave;

    Branch(Shape shape, List<Shape> children, boolean firstThatGives) {
        super(shape);
        this.inputBulk = shape.bulk;
        this.children = children.toArray(Shape[]::new);
        this.firstThatGives = firstThatGives;
        this.child = children.size();
        Slot.Kind kind = children.get(0).current.kind;
        this.output = new Slot(children.stream().allMatch(each -> each.current.kind == kind) ? kind : Slot.Kind.VALUE);
    }

    /** Runs only one child for each row, the one with the number that this gives. */
    void chooseBy(IntSupplier newChooser) {
        chooser = newChooser;
    }

    @Override
    boolean next() {
        while (child == children.length || !children[child].operator.next()) {
            if (child >= children.length - 1 || (gave && firstThatGives) || chooser != null) {
                run.tick();
                child = children.length;
                if (!input.next()) {
                    return false;
                }
                child = chooser == null ? -1 : chooser.getAsInt() - 1;
                gave = false;
            }
            children[++child].operator.reset();
        }
        Shape row = children[child];
        gave = true;
        if (row.current.kind == output.kind) {
            output.copyFrom(row.current);
        } else {
            output.value = row.current.object(run);
        }
        if (row.path != null) {
            path.value = row.path.value;
        }
        bulk.value = inputBulk.value * row.bulk.value;
        return true;
    }

    @Override
    void forget() {
        child = children.length;
    }
}
