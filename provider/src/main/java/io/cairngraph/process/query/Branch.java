package io.cairngraph.process.query;

import java.util.List;

/** Runs child pipelines on each row: {@code union()}, {@code coalesce()}, {@code local()}, {@code map()}, {@code flatMap()}. */
final class Branch extends Stage {
    final Slot output;
    final Slot path = new Slot(Slot.Kind.VALUE);
    final Bulk bulk = new Bulk();
    private final Bulk inputBulk;
    private final Shape[] children;
    private final boolean firstThatGives;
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

    @Override
    boolean next() {
        while (child == children.length || !children[child].operator.next()) {
            if (child >= children.length - 1 || (gave && firstThatGives)) {
                run.tick();
                child = children.length;
                if (!input.next()) {
                    return false;
                }
                child = -1;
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
