package io.cairngraph.process.logical;

import java.util.List;

/**
 * Runs children afresh for each row, in turn until one gives anything.
 *
 * @param multiplies whether a bulk may be carried through as a factor, where TinkerPop would count it out
 */
public record Apply(Mode mode, List<Plan> children, boolean multiplies) implements Node {
    public enum Mode {
        /** Takes only the children's objects: {@code flatMap()} and {@code coalesce()}. */
        FLAT_MAP,
        /** Goes on with the child's rows. */
        LOCAL,
        /** As {@link #LOCAL}, but the child gets the row's bulk, and if it gives nothing the row goes on. */
        OPTIONAL,
        /** The row goes on, once the child has run to its end. */
        SIDE_EFFECT
    }

    @Override
    public Traits traits() {
        Traits all = Traits.NONE;
        for (Plan child : children) {
            all = all.and(mode == Mode.SIDE_EFFECT ? child.traits() : child.traitsAsValue());
        }
        return mode == Mode.OPTIONAL ? all.without(Trait.STREAM).with(Trait.CURRENT) : all.perRow();
    }

    @Override
    public boolean moves() {
        return mode != Mode.SIDE_EFFECT;
    }

    private Demand ofChildren(Demand after) {
        return switch (mode) {
            case SIDE_EFFECT -> after.ofChild(true, Demand.Order.NONE, Traits.NONE);
            case FLAT_MAP -> after.reading(after.reads().onObject().with(Trait.CURRENT));
            case LOCAL, OPTIONAL -> after;
        };
    }

    @Override
    public Demand before(Demand after) {
        Demand demand = after.through(traits(), moves());
        for (Plan child : children) {
            demand = demand.alsoReading(child.before(ofChildren(after)).reads());
        }
        return demand;
    }

    @Override
    public Node withChildren(Demand after, Children change) {
        Demand demand = ofChildren(after);
        return new Apply(
                mode,
                children.stream().map(child -> change.replace(child, demand)).toList(),
                multiplies);
    }
}
