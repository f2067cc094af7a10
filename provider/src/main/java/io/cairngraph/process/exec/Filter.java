package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Stage;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The rows that pass a test. */
public final class Filter extends Stage {
    private final BooleanSupplier test;

    private Filter(Layout layout, BooleanSupplier test) {
        super(layout);
        this.test = test;
    }

    public static void append(Layout layout, BooleanSupplier test) {
        layout.operator = new Filter(layout, test);
    }

    /** For criteria that a scan or a hop leaves to be tested on its output. */
    public static void append(Layout layout, List<Criterion> criteria) {
        if (!criteria.isEmpty()) {
            append(layout, Criteria.join(Criteria.each(criteria, layout), true));
        }
    }

    @Override
    public boolean next() {
        while (input.next()) {
            if (test.getAsBoolean()) {
                return true;
            }
            run.tick();
        }
        return false;
    }
}
