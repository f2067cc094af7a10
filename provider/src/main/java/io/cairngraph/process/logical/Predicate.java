package io.cairngraph.process.logical;

/** A {@code P}, which is a parameter, and as much of its form as a plan may depend on. */
public record Predicate(int parameter, Form form) {
    /** From the one about which most is known. */
    public enum Form {
        /** {@code eq} or {@code within}. */
        EQUALITY,
        /** Any other that cannot throw. */
        COMPARISON,
        /** One of TinkerPop's that throws on anything but a string. */
        TEXT,
        /** The user's own. */
        CUSTOM
    }

    /** Whether it has no effect and cannot throw. */
    public boolean onlyCompares() {
        return form == Form.EQUALITY || form == Form.COMPARISON;
    }

    Traits traits() {
        return switch (form) {
            case EQUALITY, COMPARISON -> Traits.CURRENT;
            case TEXT -> Traits.of(Trait.CURRENT, Trait.MAY_FAIL);
            case CUSTOM -> Traits.of(Trait.CURRENT, Trait.MAY_FAIL, Trait.OWN_THREAD);
        };
    }
}
