package io.cairngraph.process.query;

import org.jspecify.annotations.Nullable;

/** A step cannot be compiled, so the run ends before it and TinkerPop takes over. Carries no stack, and so costs little. */
final class Unsupported extends Exception {
    private static final long serialVersionUID = 1L;

    private Unsupported() {
        super(null, null, false, false);
    }

    static void unless(boolean supported) throws Unsupported {
        if (!supported) {
            throw step();
        }
    }

    static <V> V unlessPresent(@Nullable V value) throws Unsupported {
        if (value == null) {
            throw step();
        }
        return value;
    }

    static Unsupported step() {
        return new Unsupported();
    }
}
