package io.cairngraph.process;

import io.cairngraph.process.Gremlin.Call;
import io.cairngraph.process.Gremlin.Made;
import io.cairngraph.process.Gremlin.Test;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;

/** Other spellings and other plans of a traversal. */
final class Variants {
    private static final Call CUT =
            Call.of("sideEffect", new Made("t -> {}", () -> (Consumer<Traverser<?>>) traverser -> {}));
    private static final List<Call> IDLE = List.of(
            Call.of("identity"),
            Call.of("filter", Gremlin.of(Call.of("constant", 1))),
            Call.of("sideEffect", Gremlin.of(Call.of("identity"))));

    /** What may belong to the step before it, though it is no modulator. */
    private static final Set<String> JOINING = Set.of("repeat", "property");

    private static final Set<String> MOVES = Set.of("V", "out", "in", "both", "outE", "inE", "bothE");

    private final RandomData data;

    Variants(RandomData data) {
        this.data = data;
    }

    /** Each should give the traversal's own answer. */
    List<Gremlin> of(Gremlin gremlin) {
        List<Gremlin> variants = new ArrayList<>();
        variants.add(inserted(gremlin, data.of(IDLE), true));
        variants.add(inserted(gremlin, CUT, true));
        // What is otherwise done only for large inputs, such as dividing them among the cores.
        variants.add(gremlin.withOption("cairn.grain", 1 + data.below(3)));
        List<String> rewrites = Judge.REWRITES;
        variants.add(gremlin.withOption(
                Judge.REWRITES_OFF, data.oneIn(8) ? rewrites : List.of(Judge.FREEDOM, data.of(rewrites))));
        long hops =
                gremlin.allSteps().filter(step -> MOVES.contains(step.name())).count();
        if (hops > 1) {
            // Patterns get a run of orders, which over many traversals covers them all.
            int first = data.oneIn(2) ? 0 : data.below(120);
            int count = gremlin.stepNames().contains("as") ? 4 : 1;
            for (int order = first; order < first + count; order++) {
                variants.add(gremlin.withOption("cairn.joinOrder", count == 1 ? order + data.below(4) : order));
            }
        }
        return variants;
    }

    /** The same shape with other numbers, which a cached plan must not confuse with the first. */
    Gremlin withOtherValues(Gremlin gremlin) {
        return new Gremlin(
                gremlin.source(),
                gremlin.steps().stream()
                        .map(step -> new Call(
                                step.name(),
                                step.name().equals("V")
                                        ? step.arguments().stream()
                                                .map(id -> data.vertexId())
                                                .toList()
                                        : otherValues(step.arguments())))
                        .toList());
    }

    private List<Object> otherValues(List<Object> arguments) {
        List<Object> others = new ArrayList<>();
        for (Object argument : arguments) {
            if (argument instanceof Gremlin child) {
                others.add(withOtherValues(child));
            } else if (argument instanceof Test test) {
                others.add(new Test(test.name(), otherValues(test.operands())));
            } else if (argument instanceof Integer number) {
                others.add(number + data.below(2));
            } else if (argument instanceof Long number && number >= 0 && number < 100) {
                others.add(number + 1);
            } else {
                others.add(argument);
            }
        }
        return others;
    }

    private Gremlin inserted(Gremlin gremlin, Call extra, boolean isRoot) {
        List<Call> steps = gremlin.steps();
        int at = data.below(steps.size());
        List<Object> arguments = steps.get(at).arguments();
        int argument = arguments.isEmpty() ? -1 : data.below(arguments.size());
        if (argument >= 0 && arguments.get(argument) instanceof Gremlin child && data.oneIn(2)) {
            return gremlin.replace(at, at + 1, List.of(steps.get(at).with(argument, inserted(child, extra, false))));
        }
        do {
            at++;
        } while (at < steps.size()
                && (steps.get(at).isModulator()
                        || JOINING.contains(steps.get(at).name())));
        // The label at the end of a child may be the end of a pattern.
        boolean endsPattern =
                !isRoot && at == steps.size() && steps.get(at - 1).name().equals("as");
        return endsPattern ? gremlin : gremlin.replace(at, at, List.of(extra));
    }
}
