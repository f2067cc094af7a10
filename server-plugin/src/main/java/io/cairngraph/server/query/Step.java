package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Mistake;
import io.cairngraph.server.query.syntax.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A call of a step, or of any other method or function, with its arguments evaluated.
 *
 * @param place null in bytecode
 */
record Step(
        String name,
        List<@Nullable Object> arguments,
        @Nullable Span place) {
    /** Another step in the same place. */
    Step as(String otherName, @Nullable Object... otherArguments) {
        return new Step(otherName, Arrays.asList(otherArguments), place);
    }

    Step renamed(String otherName) {
        return new Step(otherName, arguments, place);
    }

    boolean is(String otherName, int argumentCount) {
        return name.equals(otherName) && arguments.size() == argumentCount;
    }

    @Nullable
    Object argument(int index) {
        return arguments.get(index);
    }

    /** The only argument, which must be of this type. */
    <V> V only(Class<V> type) {
        if (arguments.size() != 1 || !type.isInstance(argument(0))) {
            throw mistake(name + "() takes one " + Overloads.describe(type) + ".");
        }
        return type.cast(Objects.requireNonNull(argument(0)));
    }

    @Override
    public String toString() {
        return arguments.stream().map(String::valueOf).collect(Collectors.joining(", ", name + "(", ")"));
    }

    Mistake mistake(String sentences) {
        return new Mistake(place, sentences);
    }
}
