package io.cairngraph.process.query;

/** An operator with one input. */
abstract class Stage extends Operator {
    final Run run;
    final Operator input;

    Stage(Shape shape) {
        this.run = shape.run;
        this.input = shape.operator;
    }

    /** Forgets all rows seen so far. */
    void forget() {}

    @Override
    final void reset() {
        input.reset();
        forget();
    }
}
