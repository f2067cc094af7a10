package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.RowBuffer;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;
import org.jspecify.annotations.Nullable;

/** Deals rows out to the options of {@code union()} or {@code choose()}, and gives what they give, option after option. */
public final class Union extends Stage {
    private static final int ALL = -1;

    private final Bulk bulk = new Bulk();
    private final IntSupplier chooser;
    private final List<Layout> options = new ArrayList<>();
    private final Junction junction;
    private final Gate gate = new Gate();
    private final Replay replay = new Replay();

    /** If all rows are dealt out first, those of each option, or the one buffer that all options read. */
    private final List<RowBuffer> dealt = new ArrayList<>();

    private int option;
    private int end;

    private Union(Layout layout, Branch node, @Nullable Transfer transfer) {
        super(layout);
        Branch.Choice choice = node.choice();
        this.chooser = choice == null ? () -> ALL : chooser(choice, layout);
        Layout start = layout.fedBy(gate);
        if (transfer != null) {
            transfer.cross(start, replay);
            for (int i = choice == null ? 1 : node.options().size(); i > 0; i--) {
                dealt.add(new RowBuffer(run, transfer));
            }
        }
        node.options().forEach(plan -> options.add(start.fedBy(start.operator).append(plan)));
        this.junction = new Junction(run, options);
    }

    public static void append(Layout layout, Branch node) {
        Transfer transfer = node.eager() ? new Transfer(layout) : null;
        Union union = new Union(layout, node, transfer);
        union.junction.continueIn(layout);
        layout.operator = union;
        layout.bulk = union.bulk;
    }

    private static IntSupplier chooser(Branch.Choice choice, Layout layout) {
        Slot chosen = new Slot(Slot.Kind.VALUE);
        Value value = choice.value() == null ? () -> null : Expressions.of(choice.value(), layout);
        Layout tested = choice.value() == null ? layout : layout.fresh(chosen);
        List<BooleanSupplier> tests = Criteria.each(
                choice.cases().stream().map(Branch.Case::criterion).toList(), tested);
        return () -> {
            chosen.value = value.get();
            if (chosen.value == Value.NONE || chosen.value == Pick.unproductive) {
                return choice.unproductive();
            }
            for (int i = 0; i < tests.size() && !(chosen.value instanceof Pick); i++) {
                if (tests.get(i).getAsBoolean()) {
                    return choice.cases().get(i).option();
                }
            }
            return choice.otherwise();
        };
    }

    @Override
    public boolean next() {
        while (option == end || !options.get(option).operator.next()) {
            option += option < end ? 1 : 0;
            while (!start()) {
                if (option < end) {
                    option++;
                } else if (!deal()) {
                    return false;
                }
            }
        }
        junction.take(option);
        bulk.value = options.get(option).bulk.value;
        return true;
    }

    /** False if there is no further option, or it has got no rows. */
    private boolean start() {
        if (option == end || dealt.isEmpty()) {
            gate.open = option < end;
            return gate.open;
        }
        RowBuffer rows = dealt.get(dealt.size() == 1 ? 0 : option);
        replay.open(rows);
        return rows.size() > 0;
    }

    private boolean deal() {
        run.tick();
        if (!input.next()) {
            return false;
        }
        if (dealt.isEmpty()) {
            int chosen = chooser.getAsInt();
            option = Math.max(0, chosen);
            end = chosen == ALL ? options.size() : chosen + 1;
            return true;
        }
        dealt.forEach(RowBuffer::clear);
        do {
            dealt.get(Math.max(0, chooser.getAsInt())).add();
        } while (input.next());
        option = 0;
        end = options.size();
        return true;
    }

    @Override
    protected void forget() {
        option = end;
        options.forEach(each -> each.operator.reset());
    }

    /** Lets the parent's present row through once, to an option that is not reset between two rows. */
    private static final class Gate extends Operator {
        boolean open;

        @Override
        public boolean next() {
            boolean passes = open;
            open = false;
            return passes;
        }

        @Override
        public void reset() {
            open = false;
        }
    }
}
