package io.cairngraph.process.query;

/** An operator with one input. */
abstract class Stage extends Operator {
    final Run run;
    final Operator input;

    Stage(Shape shape) {
        this(shape.run, shape.operator);
    }

    Stage(Run run, Operator input) {
        this.run = run;
        this.input = input;
    }

    /** Forgets all rows seen so far. */
    void forget() {}

    @Override
    final void reset() {
        input.reset();
        forget();
    }
}
