package io.cairngraph.engine.bulk;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The few shapes that were learnt last. Where shapes are countless or cannot be learnt, it seldom tries. */
final class Shapes<S> {
    private static final int MOST = 32;
    private static final int TRIES_ONE_IN = 256;

    /** Oldest first. */
    final List<S> known = new ArrayList<>();

    private long strangers;

    /** Follows an element that fitted none. */
    void learn(Supplier<@Nullable S> learning, Consumer<S> forgetting) {
        S shape = ++strangers <= MOST || strangers % TRIES_ONE_IN == 0 ? learning.get() : null;
        if (shape != null) {
            if (known.size() == MOST) {
                forgetting.accept(known.remove(0));
            }
            known.add(shape);
        }
    }
}
