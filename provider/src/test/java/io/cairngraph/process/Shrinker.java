package io.cairngraph.process;

import io.cairngraph.process.Gremlin.Call;
import io.cairngraph.process.Gremlin.Test;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes a traversal smaller for as long as it keeps a property. */
final class Shrinker {
    private Shrinker() {}

    static Gremlin shrink(Gremlin gremlin, Predicate<Gremlin> stillFails) {
        Gremlin smallest = gremlin;
        while (true) {
            Optional<Gremlin> smaller =
                    smaller(smallest).stream().filter(stillFails).findFirst();
            if (smaller.isEmpty()) {
                return smallest;
            }
            smallest = smaller.get();
        }
    }

    /** The boldest cuts come first. */
    private static List<Gremlin> smaller(Gremlin gremlin) {
        List<Gremlin> candidates = new ArrayList<>();
        List<Call> steps = gremlin.steps();
        for (int i = 0; i < gremlin.source().size(); i++) {
            candidates.add(new Gremlin(Gremlin.replaced(gremlin.source(), i, i + 1, List.of()), steps));
        }
        for (int length = steps.size() - 1; length > 0; length--) {
            for (int from = steps.size() - length; from >= 0; from--) {
                int to = from + length;
                // Longer cuts take whole steps, with their modulators.
                if (length == 1 || to == steps.size() || !steps.get(to).isModulator()) {
                    candidates.add(gremlin.replace(from, to, List.of()));
                }
            }
        }
        for (int i = 0; i < steps.size(); i++) {
            Call step = steps.get(i);
            int end = i + 1;
            while (end < steps.size() && steps.get(end).isModulator()) {
                end++;
            }
            for (Object argument : step.arguments()) {
                if (argument instanceof Gremlin child) {
                    candidates.add(gremlin.replace(i, end, child.steps()));
                }
            }
            for (List<Object> arguments : smaller(step.arguments())) {
                candidates.add(gremlin.replace(i, i + 1, List.of(new Call(step.name(), arguments))));
            }
        }
        return candidates;
    }

    private static List<List<Object>> smaller(List<Object> arguments) {
        List<List<Object>> candidates = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            candidates.add(Gremlin.replaced(arguments, i, i + 1, List.of()));
            List<Object> others = new ArrayList<>();
            if (arguments.get(i) instanceof Gremlin child) {
                Gremlin identity = Gremlin.of(Call.of("identity"));
                if (!child.equals(identity)) {
                    others.add(identity);
                }
                others.addAll(smaller(child));
            } else if (arguments.get(i) instanceof Test test) {
                test.operands().stream().filter(Test.class::isInstance).forEach(others::add);
            }
            for (Object other : others) {
                candidates.add(Gremlin.replaced(arguments, i, i + 1, List.of(other)));
            }
        }
        return candidates;
    }
}
