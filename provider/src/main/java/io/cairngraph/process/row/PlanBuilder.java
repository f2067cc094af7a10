package io.cairngraph.process.row;

import io.cairngraph.process.logical.Plan;

/** Lets an expression build the operators of its child plans. */
public interface PlanBuilder {
    /** Appends a plan's operators to a layout, which is then that of the plan's results. */
    void build(Plan plan, Layout layout);

    /** Whether its operators are listed or counted, so that each node needs one. */
    boolean isWatched();
}
