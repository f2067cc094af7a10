package io.cairngraph.process.query;

import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.tx.Transaction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a row's path, as {@code path()} and {@code tree()} show them. Which kind of object a modulator meets is
 * known only at run time, so each is compiled for every kind.
 */
final class PathValues implements Value {
    /** A start of the last path that was made. */
    private record Start(Trail trail, Path path) {}

    private final Run run;
    private final Slot path;
    private final List<Map<Slot.Kind, Function<Slot, @Nullable Object>>> modulators = new ArrayList<>();

    /** Paths that follow each other mostly differ in their last object alone. */
    private final List<Start> starts = new ArrayList<>();

    private @Nullable Transaction startsReadIn;

    private PathValues(Run run, Slot path) {
        this.run = run;
        this.path = path;
    }

    static PathValues compile(Compiler compiler, TraversalParent step, Shape shape) throws Unsupported {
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

    /** Oldest first. */
    Trail[] steps() {
        return Trail.in(path).steps();
    }

    /** Null if its modulator gives nothing. */
    @Nullable
    Object objectOf(Trail step) {
        return modulators.isEmpty()
                ? step.object.object(run)
                : Objects.requireNonNull(modulators
                                .get((step.length - 1) % modulators.size())
                                .get(step.object.kind))
                        .apply(step.object);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object get() {
        Trail[] steps = steps();
        int shared = startsReadIn != run.transaction || run.transaction.hasWrites()
                ? 0
                : Math.min(steps.length, starts.size());
        while (shared > 0 && starts.get(shared - 1).trail() != steps[shared - 1]) {
            shared--;
        }
        starts.subList(shared, starts.size()).clear();
        startsReadIn = run.transaction;
        Path result =
                shared == 0 ? ImmutablePath.make() : starts.get(shared - 1).path();
        for (int i = shared; i < steps.length; i++) {
            Object object = objectOf(steps[i]);
            if (object == null) {
                return null;
            }
            result = result.extend(object, steps[i].labels);
            if (i == starts.size() && i < steps.length - 1 && (modulators.isEmpty() || isImmutable(object))) {
                starts.add(new Start(steps[i], result));
            }
        }
        return result;
    }

    private static boolean isImmutable(Object object) {
        ValueType type = ValueType.ofClass(object.getClass());
        return type != null ? type.isImmutable() : object instanceof Element;
    }
}
