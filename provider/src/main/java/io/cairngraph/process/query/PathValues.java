package io.cairngraph.process.query;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.jspecify.annotations.Nullable;

/** {@code path()}. Which kind of object a modulator meets is known only at run time, so each is compiled for every kind. */
final class PathValues implements Value {
    private final Run run;
    private final Slot path;
    private final List<Map<Slot.Kind, Function<Slot, @Nullable Object>>> modulators = new ArrayList<>();

    private PathValues(Run run, Slot path) {
        this.run = run;
        this.path = path;
    }

    static Value compile(Compiler compiler, PathStep<?> step, Shape shape) throws Unsupported {
        Unsupported.unless(step.getFromLabel() == null && step.getToLabel() == null);
        PathValues values = new PathValues(shape.run, compiler.pathOf(shape));
        // In a loop, a later round can bring kinds that have not been compiled yet.
        Unsupported.unless(shape.loops == null || step.getLocalChildren().isEmpty());
        for (Traversal.Admin<?, ?> by : step.getLocalChildren()) {
            Map<Slot.Kind, Function<Slot, @Nullable Object>> byKind = new EnumMap<>(Slot.Kind.class);
            for (Slot.Kind kind : List.copyOf(shape.run.kindsInPaths)) {
                Slot argument = new Slot(kind);
                Value value = Modulators.value(compiler, by, shape.fresh(argument));
                byKind.put(kind, object -> {
                    argument.copyFrom(object);
                    return value.get();
                });
            }
            values.modulators.add(byKind);
        }
        return values;
    }

    @Override
    public @Nullable Object get() {
        org.apache.tinkerpop.gremlin.process.traversal.Path result = ImmutablePath.make();
        Trail[] steps = Trail.in(path).steps();
        for (int i = 0; i < steps.length; i++) {
            Slot slot = steps[i].object;
            Object object = modulators.isEmpty()
                    ? slot.object(run)
                    : Objects.requireNonNull(
                                    modulators.get(i % modulators.size()).get(slot.kind))
                            .apply(slot);
            if (object == null) {
                return null;
            }
            result = result.extend(object, steps[i].labels);
        }
        return result;
    }
}
