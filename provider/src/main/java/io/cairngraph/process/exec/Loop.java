package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.RowBuffer;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.VertexSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code repeat()}, in TinkerPop's own order. A row that has finished a round goes straight back to the body, unless a test
 * stands before {@code repeat()}: then it waits to enter again, as a new row would.
 */
public final class Loop extends Stage {
    private final Repeat node;
    private final boolean together;

    /** The row that the tests look at and the queues take, which is also the result. */
    private final Layout row;

    private final Slot rounds = new Slot(Slot.Kind.VALUE);
    private final Copy fromInput;
    private final Copy fromBody;
    private final Copy fromQueue;
    private final RoundQueue forBody;
    private final RoundQueue forEntry;

    /** An eager loop lets all rows enter before it gives any, since a result may make an outer loop send it more. */
    private final RoundQueue givenOnEntry;

    private final Slot entryRounds = new Slot(Slot.Kind.VALUE);
    private final Slot bodyRounds;
    private final Operator body;
    private final BooleanSupplier until;
    private final BooleanSupplier emit;
    private final @Nullable VertexSet visited;

    private boolean admitting = true;
    private boolean admitted;

    private Loop(Layout layout, Repeat node) {
        super(layout);
        Repeat.Shortcuts shortcuts = node.shortcuts();
        this.node = node;
        this.together = node.eager() || shortcuts.startsTogether();

        this.row = rowAfter(layout);
        this.fromInput = new Copy(layout, row);

        // Rows that go round one start at a time leave its labels where they are.
        Layout queued = row.fedBy(row.operator);
        queued.bindings = together ? row.bindings : List.of();
        Transfer transfer = new Transfer(queued);
        boolean merges = transfer.mayMerge
                ? !shortcuts.keepsApart() || row.history == Layout.History.NONE
                : shortcuts.keepsApart() && row.isBare();
        Supplier<RowBuffer> buffers = () -> new RowBuffer(run, transfer, merges, shortcuts.maxBulk());
        Slot startRounds = new Slot(Slot.Kind.VALUE);
        this.forBody = new RoundQueue(buffers, startRounds);
        this.forEntry = new RoundQueue(buffers, entryRounds);
        this.givenOnEntry = new RoundQueue(() -> new RowBuffer(run, transfer, false, shortcuts.maxBulk()), entryRounds);
        transfer.cross(queued, forBody);
        queued.bindings = together ? queued.bindings : row.bindings;
        this.fromQueue = new Copy(queued, row);

        Layout end = inLoop(queued, startRounds).append(node.body());
        this.fromBody = new Copy(end, row);
        this.bodyRounds = end.rounds(layout.depth);
        this.body = end.operator;
        Layout tested = inLoop(row, rounds);
        this.until = Criteria.of(node.until(), tested);
        this.emit = Criteria.of(node.emit(), tested);
        this.visited = shortcuts.visitsOnce() ? new VertexSet(run) : null;
    }

    public static void append(Layout layout, Repeat node) {
        if (node.onVertices()) {
            layout.currentAs(Slot.Kind.VERTEX);
        }
        layout.trail();
        Loop loop = new Loop(layout, node);
        layout.operator = loop;
        layout.current = loop.row.current;
        layout.bulk = loop.row.bulk;
        layout.bindings = loop.row.bindings;
        layout.sack = loop.row.sack;
        layout.setTrail(loop.row.trail());
    }

    private Layout rowAfter(Layout before) {
        Layout after = before.fedBy(this);
        after.current = new Slot(node.onVertices() ? Slot.Kind.VERTEX : Slot.Kind.VALUE);
        after.bulk = new Bulk();
        after.sack = before.sack == null ? null : new Slot(Slot.Kind.VALUE);
        after.setTrail(before.trail() == null ? null : new Slot(Slot.Kind.VALUE));
        after.bindings = before.bindings.stream()
                .filter(each -> !node.bound().contains(each.name()))
                .map(each -> together && !each.fromOutside()
                        ? new Layout.Binding(each.name(), new Slot(each.slot().kind), false)
                        : each)
                .toList();
        return after;
    }

    private static Layout inLoop(Layout outside, Slot rounds) {
        Layout inside = outside.fedBy(outside.operator);
        inside.bind(Layout.loopName(inside.depth++), rounds);
        return inside;
    }

    @Override
    public boolean next() {
        while (true) {
            run.tick();
            if (!admitting) {
                if (node.eager() && givenOnEntry.next()) {
                    fromQueue.run();
                    return true;
                }
                admitting = !body.next();
                if (!admitting && finishesRound()) {
                    return true;
                }
            } else if (admitNext()) {
                admitting = together;
                admitted = together;
                if (enters()) {
                    if (!node.eager()) {
                        return true;
                    }
                    givenOnEntry.add(0);
                }
            } else if (admitted) {
                admitting = false;
                admitted = false;
            } else {
                return false;
            }
        }
    }

    private boolean admitNext() {
        return node.startsFirst() ? admitNew() || admitAgain() : admitAgain() || admitNew();
    }

    private boolean admitAgain() {
        if (!forEntry.next()) {
            return false;
        }
        fromQueue.run();
        rounds.value = entryRounds.value;
        return true;
    }

    private boolean admitNew() {
        if (!input.next()) {
            return false;
        }
        if (visited != null && !admitted) {
            visited.clear();
        }
        fromInput.run();
        rounds.value = 0;
        return true;
    }

    /** Queues the row for the body unless it is done, and says whether it is a result. */
    private boolean enters() {
        if (node.untilFirst() && until.getAsBoolean()) {
            return true;
        }
        forBody.add((Integer) Objects.requireNonNull(rounds.value));
        return node.emitFirst() && emit.getAsBoolean();
    }

    /** Whether the row that the body gave is a result. */
    private boolean finishesRound() {
        fromBody.run();
        if (visited != null && !visited.add(row.current.vertex)) {
            return false;
        }
        int round = (Integer) Objects.requireNonNull(bodyRounds.value) + 1;
        if (!(rounds.value instanceof Integer shown && shown == round)) {
            rounds.value = round;
        }
        if (!node.untilFirst() && until.getAsBoolean()) {
            return true;
        }

        (node.untilFirst() || node.emitFirst() ? forEntry : forBody).add(round);
        return !node.emitFirst() && emit.getAsBoolean();
    }

    @Override
    protected void forget() {
        admitting = true;
        admitted = false;
        forEntry.reset();
        givenOnEntry.reset();
        body.reset();
    }

    /** Copies what two layouts both have of a row. */
    private static final class Copy {
        private final Run run;
        private final Bulk fromBulk;
        private final Bulk toBulk;
        private final Slot[] slots;

        Copy(Layout from, Layout to) {
            this.run = from.run;
            List<Slot> pairs = new ArrayList<>();
            BiConsumer<@Nullable Slot, @Nullable Slot> add = (source, target) -> {
                if (source != null && target != null && source != target) {
                    Collections.addAll(pairs, source, target);
                }
            };
            add.accept(from.current, to.current);
            add.accept(from.trail(), to.trail());
            add.accept(from.sack, to.sack);
            to.bindings.stream()
                    .filter(each -> !each.fromOutside())
                    .forEach(each -> add.accept(from.slotOf(each.name()), each.slot()));
            this.slots = pairs.toArray(new Slot[0]);
            this.fromBulk = from.bulk;
            this.toBulk = to.bulk;
        }

        void run() {
            for (int i = 0; i < slots.length; i += 2) {
                slots[i + 1].assign(slots[i], run);
            }
            toBulk.value = fromBulk.value;
        }
    }
}
