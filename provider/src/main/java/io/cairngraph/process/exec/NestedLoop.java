package io.cairngraph.process.exec;

import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Stage;
import java.util.ArrayList;
import java.util.List;

/** Runs child pipelines afresh on each row, in turn until one gives anything. */
public final class NestedLoop extends Stage {
    private final Bulk bulk = new Bulk();
    private final Bulk inputBulk;
    private final Apply node;
    private final Layout[] children;
    private final Junction junction;

    private int child = -1;
    private boolean gave;
    private long runsLeft;
    private long copiesLeft;

    private NestedLoop(Layout layout, Apply node, List<Layout> children) {
        super(layout);
        this.inputBulk = layout.bulk;
        this.node = node;
        this.children = children.toArray(new Layout[0]);
        this.junction = new Junction(run, children);
    }

    public static void append(Layout layout, Apply node) {
        List<Layout> children = new ArrayList<>(2);
        for (Plan plan : node.children()) {
            Layout child = layout.child();
            child.bulk = node.mode() == Apply.Mode.OPTIONAL ? layout.bulk : child.bulk;
            children.add(child.append(plan));
        }
        if (node.mode() == Apply.Mode.SIDE_EFFECT) {
            Operator rows = children.get(0).operator;
            Filter.append(layout, () -> {
                rows.reset();
                while (rows.next()) {
                    layout.run.tick();
                }
                return true;
            });
            return;
        }
        if (node.mode() == Apply.Mode.OPTIONAL) {
            children.add(layout.fedBy(new Operator.Once()));
        }
        NestedLoop loop = new NestedLoop(layout, node, children);
        if (node.mode() == Apply.Mode.FLAT_MAP) {
            layout.moveTo(loop, loop.junction.objects());
        } else {
            loop.junction.continueIn(layout);
            layout.operator = loop;
        }
        layout.bulk = loop.bulk;
    }

    @Override
    public boolean next() {
        if (copiesLeft > 0) {
            copiesLeft--;
            run.tick();
            return true;
        }
        while (child < 0 || !children[child].operator.next()) {
            if (child < 0 || gave || child == children.length - 1) {
                child = -1;
                if (!nextStart()) {
                    return false;
                }
            }
            children[++child].operator.reset();
        }
        gave = true;
        junction.take(child);
        long own = children[child].bulk.value;
        if (node.mode() == Apply.Mode.OPTIONAL || (node.mode() == Apply.Mode.LOCAL && !node.multiplies())) {
            bulk.value = own;
        } else if (node.multiplies()) {
            bulk.value = Bulk.multiply(inputBulk.value, own);
        } else {
            bulk.value = inputBulk.value;
            copiesLeft = own - 1;
        }
        return true;
    }

    private boolean nextStart() {
        run.tick();
        gave = false;
        if (runsLeft == 0) {
            if (!input.next()) {
                return false;
            }
            runsLeft = node.mode() == Apply.Mode.LOCAL && !node.multiplies() ? inputBulk.value : 1;
        }
        runsLeft--;
        return true;
    }

    @Override
    protected void forget() {
        child = -1;
        runsLeft = 0;
        copiesLeft = 0;
    }
}
