package io.cairngraph.process.access;

import io.cairngraph.catalog.Label;
import io.cairngraph.engine.cache.EdgeColumn;
import io.cairngraph.engine.cache.EdgeExtent;
import io.cairngraph.engine.tx.EdgeScan;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Run;
import java.util.List;

/** Tests the edges of one extent in a loop over each column, so that those that fail never become rows. */
public final class EdgeFilter implements EdgeScan.BatchFilter {
    /** Whether it tests all of its criteria. */
    public final boolean takesAll;

    private final List<ColumnTest> tests;

    public EdgeFilter(Run run, List<Criterion> criteria) {
        this.tests = ColumnTest.of(run, criteria);
        this.takesAll = tests.size() == criteria.size();
    }

    @Override
    public int retain(Label label, EdgeExtent extent, int[] positions, int size) {
        EdgeColumn[] columns = new EdgeColumn[tests.size()];
        for (int i = 0; i < columns.length; i++) {
            EdgeColumn column = extent.column(label, tests.get(i).key.id());
            if (column == null || !column.isAllShared()) {
                return -1;
            }
            columns[i] = column;
        }
        int left = size;
        for (int i = 0; i < columns.length; i++) {
            left = tests.get(i).retain(columns[i], positions, left);
        }
        return left;
    }
}
