package io.cairngraph.server.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.GType;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Says in Gremlin 3.8 what a traversal written for the lines 3.4 to 3.7 means, for scripts and bytecode alike. */
final class OldGremlin {
    /** The option by which a query states its line, as in {@code g.with('cairn.gremlin', '3.7')}. */
    static final String OPTION = "cairn.gremlin";

    /** Which line a query was written for. */
    enum Line {
        OLD,
        CURRENT,
        /** A traversal counts as old if it has something that 3.8 removed. */
        UNSTATED;

        static Line of(@Nullable Object option, boolean oldDriver) {
            return switch (String.valueOf(option)) {
                case "null" -> oldDriver ? OLD : UNSTATED;
                case "3.4", "3.5", "3.6", "3.7" -> OLD;
                case "3.8" -> CURRENT;
                default -> throw RequestException.invalid(OPTION + " is a line of Gremlin, from '3.4' to '3.8'.");
            };
        }
    }

    /** The orders that 3.5 renamed. */
    enum OldOrder {
        INCR,
        DECR
    }

    private static final Set<String> LAZY_SIDE_EFFECTS = Set.of("group", "groupCount", "tree", "subgraph");

    private final Survey survey;
    private final boolean oldMeanings;

    OldGremlin(Survey survey, Line line) {
        this.survey = survey;
        this.oldMeanings = line == Line.OLD || (line == Line.UNSTATED && survey.isOld());
    }

    static boolean isRemoved(Step step) {
        return switch (step.name()) {
            case "none" -> step.arguments().isEmpty();
            case "store" -> step.arguments().size() == 1;
            case "aggregate" -> step.arguments().size() == 2 && step.argument(0) instanceof Scope;
            case "has" -> step.arguments().size() == 2 && step.argument(1) instanceof Draft;
            case "by" -> !step.arguments().isEmpty() && last(step) instanceof OldOrder;
            default -> false;
        };
    }

    /** One level of a traversal. The translator brings each child here in its turn. */
    List<Step> upgrade(List<Step> steps) {
        if (!oldMeanings && !survey.isOld()) {
            return steps;
        }
        List<Step> upgraded = new ArrayList<>();
        // The step inside a local() that this made, while its by() modulators may still follow.
        Draft lazy = null;
        for (Step step : steps) {
            if (lazy != null && step.name().equals("by")) {
                lazy.steps().add(isRemoved(step) ? replacement(step) : step);
                continue;
            }
            Step inner = lazySideEffect(step);
            if (inner != null) {
                lazy = Draft.anonymous(inner);
                upgraded.add(step.as("local", new Upgraded(lazy)));
            } else {
                lazy = step.name().equals("as") ? lazy : null;
                upgraded.add(isRemoved(step) ? replacement(step) : oldMeanings ? withOldMeaning(step) : step);
            }
        }
        return upgraded;
    }

    /** A child whose own steps are in 3.8 already, and must not be upgraded again. Its children are not. */
    record Upgraded(Draft draft) {}

    /** The step to run for one traverser at a time, if this one used to let each pass at once and would now wait for all. */
    private @Nullable Step lazySideEffect(Step step) {
        if (step.is("store", 1) || (step.is("aggregate", 2) && step.argument(0) == Scope.local)) {
            return step.as("aggregate", last(step));
        }
        // Only select() sees such a side effect before it is whole.
        boolean seenEarly = oldMeanings
                && LAZY_SIDE_EFFECTS.contains(step.name())
                && step.arguments().size() == 1
                && survey.selects(step.argument(0));
        return seenEarly ? step : null;
    }

    private static Step replacement(Step step) {
        return switch (step.name()) {
            case "none" -> step.as("discard");
            case "aggregate" -> step.as("aggregate", last(step));
            case "has" -> {
                Draft filter = Draft.anonymous(
                        step.argument(0) instanceof T token
                                ? step.as(token.name())
                                : step.as("values", step.argument(0)));
                if (last(step) instanceof Draft test) {
                    filter.steps().addAll(test.steps());
                }
                yield step.as("filter", filter);
            }
            default -> {
                List<@Nullable Object> arguments = new ArrayList<>(step.arguments());
                arguments.set(arguments.size() - 1, last(step) == OldOrder.INCR ? Order.asc : Order.desc);
                yield new Step(step.name(), arguments, step.place());
            }
        };
    }

    /** The steps that 3.8 kept, but whose results it changed. */
    private static Step withOldMeaning(Step step) {
        if (takesOneItem(step)) {
            // It gave the item itself, not a list of one. A map stayed a map.
            Step unwrap = step.as(
                    "choose",
                    P.typeOf(GType.MAP),
                    Draft.anonymous(step.as("identity")),
                    Draft.anonymous(step.as("unfold")));
            return step.as("flatMap", new Upgraded(Draft.anonymous(step, unwrap)));
        } else if (step.is("dateDiff", 1)) {
            // It gave whole seconds.
            return step.as(
                    "map",
                    new Upgraded(Draft.anonymous(step, step.as("math", "_ / 1000"), step.as("asNumber", GType.LONG))));
        } else if (step.is("choose", 1)) {
            // It took every option that matched, and dropped what matched none.
            Object choice = step.argument(0);
            if (choice instanceof T token) {
                return step.as("branch", Draft.anonymous(step.as(token.name())));
            }
            return step.as("branch", choice instanceof Column ? Draft.anonymous(step.as("select", choice)) : choice);
        } else if (step.name().equals("split") && !step.arguments().isEmpty() && "".equals(last(step))) {
            // It split at white space, as a null separator does.
            return step.arguments().size() == 1
                    ? step.as("split", (Object) null)
                    : step.as("split", step.argument(0), null);
        }
        return step;
    }

    private static boolean takesOneItem(Step step) {
        if (step.arguments().isEmpty() || step.argument(0) != Scope.local) {
            return false;
        }
        Long last = Overloads.whole(last(step));
        if (step.is("range", 3)) {
            Long low = Overloads.whole(step.argument(1));
            return low != null && last != null && last - low == 1;
        }
        return step.is("tail", 1) || ((step.is("limit", 2) || step.is("tail", 2)) && last != null && last == 1);
    }

    private static @Nullable Object last(Step step) {
        return step.argument(step.arguments().size() - 1);
    }
}
