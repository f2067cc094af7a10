package io.cairngraph.process.logical;

import io.cairngraph.process.service.Columns;
import java.util.function.Supplier;

/**
 * A service at the start of a query, whose result is in {@link Columns}.
 *
 * @param parameter holds the {@link Invocation}
 * @param valueTest what a row's value must pass
 */
public record Call(int parameter, Criterion valueTest, Rows rows, Output output) implements Node {
    /** One execution's service, with its arguments. */
    public record Invocation(String name, Supplier<Columns> run) {}

    /** What is made of each row. */
    public enum Output {
        MAP,
        VERTEX,
        VALUE,
        NOTHING
    }

    /** Which rows are given. */
    public sealed interface Rows {}

    public record All() implements Rows {}

    /** One that stands for all. */
    public record One() implements Rows {}

    /** One for each value, standing for all that have it. */
    public record OfEachValue() implements Rows {}

    /** Those that a sort by value would put first. */
    public record First(boolean descending, int count, boolean withTies) implements Rows {}

    public static Call of(int parameter) {
        return new Call(parameter, Criterion.ALWAYS, new All(), Output.MAP);
    }

    @Override
    public Traits traits() {
        return valueTest.traits().without(Trait.CURRENT).with(Trait.MAY_FAIL, Trait.OWN_THREAD);
    }

    @Override
    public boolean moves() {
        return true;
    }
}
