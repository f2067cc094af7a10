package io.cairngraph.process.exec;

import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.OpaqueStep;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.jspecify.annotations.Nullable;

/** Runs one of TinkerPop's own steps. Rows become traversers before it, with what it may read of them, and rows again after it. */
public final class Opaque extends Stage {
    private final OpaqueStep step;
    private final Node.Opaque.Form form;
    private final Layout before;
    private final @Nullable Supplier<Trail> trail;
    private final boolean readsLoops;
    private final List<Consumer<Traverser.Admin<Object>>> takers = new ArrayList<>(2);

    private boolean holdsRow;

    private Opaque(Layout layout, Node.Opaque node) {
        super(layout);
        this.step = run.parameter(node.parameter(), OpaqueStep.class);
        this.form = node.form();
        this.before = layout.fedBy(input);
        this.trail =
                node.traits().has(Trait.PATH) && layout.history != Layout.History.NONE ? layout.trailValue() : null;
        this.readsLoops = node.traits().has(Trait.LOOPS);
        step.pullFrom(this::nextStart);
    }

    public static void append(Layout layout, Node.Opaque node) {
        Opaque opaque = new Opaque(layout, node);
        Slot output = node.moves() ? opaque.take(Traverser::get) : layout.current;
        if (node.form() == Node.Opaque.Form.STREAM || node.form() == Node.Opaque.Form.START) {
            layout.operator = opaque;
            layout.current = output;
            opaque.takeHistory(layout, node.traits().has(Trait.PATH));
        } else if (node.moves()) {
            layout.moveTo(opaque, output);
        } else {
            layout.operator = opaque;
        }
        if ((layout.sack != null || node.form() == Node.Opaque.Form.STREAM)
                && node.traits().has(Trait.SACK)) {
            layout.sack = opaque.take(Traverser::sack);
        }
        Bulk bulk = new Bulk();
        opaque.takers.add(traverser -> bulk.value = traverser.bulk());
        layout.bulk = bulk;
    }

    private Slot take(Function<Traverser.Admin<Object>, @Nullable Object> part) {
        Slot slot = new Slot(Slot.Kind.VALUE);
        takers.add(traverser -> slot.value = part.apply(traverser));
        return slot;
    }

    /** The step may have held rows back or made new ones, so nothing of them is left in the slots before it. */
    private void takeHistory(Layout layout, boolean hasPath) {
        List<Layout.Binding> bindings = new ArrayList<>();
        for (Layout.Binding each : layout.bindings) {
            String name = each.name();
            if (!Layout.isLoop(name)) {
                bindings.add(new Layout.Binding(
                        name,
                        take(traverser -> traverser.path().hasLabel(name)
                                ? traverser.path().get(Pop.last, name)
                                : Value.NONE),
                        false));
            }
        }
        for (int i = 0; i < layout.depth; i++) {
            int loop = i;
            bindings.add(
                    new Layout.Binding(Layout.loopName(loop), take(traverser -> step.loops(traverser, loop)), false));
        }
        layout.bindings = bindings;
        // Before cap() no row has a path, since none gets that far.
        boolean keepsPath = layout.history != Layout.History.NONE || (hasPath && run.keepsHistory());
        layout.setTrail(keepsPath ? take(traverser -> Trail.of(traverser.path(), run)) : null);
    }

    @Override
    public boolean next() {
        // A step that holds nothing between two rows need not be asked at the end, which would cost an exception.
        if (form == Node.Opaque.Form.FILTER || form == Node.Opaque.Form.MAP) {
            holdsRow = input.next();
            if (!holdsRow) {
                return false;
            }
        }
        Traverser.Admin<Object> traverser = step.next();
        run.resume();
        for (int i = 0; traverser != null && i < takers.size(); i++) {
            takers.get(i).accept(traverser);
        }
        return traverser != null;
    }

    private Traverser.@Nullable Admin<Object> nextStart() {
        if (!holdsRow) {
            run.resume();
        }
        do {
            if (form == Node.Opaque.Form.START || !(holdsRow || input.next())) {
                return null;
            }
            holdsRow = false;
        } while (run.isGone(before.current));
        Object object = before.current.object(run);
        Trail path = trail == null ? Trail.EMPTY : trail.get();
        Traverser.Admin<Object> traverser = path.length == 0
                ? step.start(object, Collections.emptySet())
                : before.history == Layout.History.WHOLE
                        ? traverserOf(path).split()
                        : step.move(traverserOf(path), object, Collections.emptySet());
        traverser.setBulk(before.bulk.value);
        if (before.sack != null) {
            traverser.sack(before.sack.value);
        }
        for (int loop = 0; readsLoops && loop < before.depth; loop++) {
            step.enterLoop(traverser, loop);
            for (int round = (Integer) Objects.requireNonNull(before.rounds(loop).value); round > 0; round--) {
                traverser.incrLoops();
            }
        }
        return traverser;
    }

    /** Paths with a common start share its traversers too. */
    private Traverser.Admin<Object> traverserOf(Trail path) {
        ArrayDeque<Trail> unmade = new ArrayDeque<>(4);
        Trail known = path;
        for (; known.length > 0 && known.traverser == null; known = known.previous()) {
            unmade.push(known);
        }
        Traverser.Admin<Object> made = known.traverser;
        for (Trail next : unmade) {
            made = made == null
                    ? step.start(next.object(run), next.labels)
                    : step.move(made, next.object(run), next.labels);
            next.traverser = made;
        }
        return Objects.requireNonNull(made);
    }

    @Override
    protected void forget() {
        holdsRow = false;
        step.reset();
    }
}
