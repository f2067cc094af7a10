package io.cairngraph.process.row;

/** An operator with one input. */
public abstract class Stage extends Operator {
    protected final Run run;
    protected final Operator input;

    protected Stage(Layout layout) {
        this.run = layout.run;
        this.input = layout.operator;
    }

    /** Forgets all rows seen so far. */
    protected void forget() {}

    @Override
    public final void reset() {
        input.reset();
        forget();
    }
}
