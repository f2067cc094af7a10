package io.cairngraph.process.logical;

/** A node, an expression or a criterion. */
public interface Part {
    Traits traits();

    /** Gives a child plan in place of another, knowing what its parent makes of its rows. */
    interface Children {
        Plan replace(Plan child, Demand demand);
    }
}
