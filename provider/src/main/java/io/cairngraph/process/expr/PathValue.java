package io.cairngraph.process.expr;

import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.jspecify.annotations.Nullable;

/** {@code path()}. */
final class PathValue implements Value {
    /** A start of the last path that was made. */
    private record Start(Trail trail, Path path) {}

    private final Run run;
    private final Expr.PathOf wanted;
    private final Supplier<Trail> trail;
    private final PathModulators modulators;
    private final boolean onlyReads;

    /** Paths that follow each other mostly differ in their last object alone. */
    private final List<Start> starts = new ArrayList<>();

    private @Nullable Transaction startsReadIn;
    /** A start for whose last object a modulator gave nothing. */
    private @Nullable Trail unproductive;

    PathValue(Expr.PathOf wanted, Layout layout) {
        this.run = layout.run;
        this.wanted = wanted;
        this.trail = layout.trailValue();
        this.modulators = new PathModulators(wanted.modulators(), layout);
        this.onlyReads = wanted.modulators().stream()
                .allMatch(each ->
                        each instanceof Expr.Property || each instanceof Expr.Token || each instanceof Expr.Current);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object get() {
        Trail shown = trail.get();
        if (wanted.modulators().isEmpty()) {
            return shown.toPath(run).subPath(wanted.from(), wanted.to());
        }
        boolean isCurrent = run.isUnchangedSince(startsReadIn);
        if (isCurrent && unproductive != null && shown.startsWith(unproductive)) {
            return NONE;
        }
        unproductive = null;
        Trail[] steps = (wanted.isWhole()
                        ? shown
                        : Trail.of(shown.toPath(run).subPath(wanted.from(), wanted.to()), run))
                .steps();
        int shared = isCurrent ? Math.min(steps.length, starts.size()) : 0;
        while (shared > 0 && starts.get(shared - 1).trail() != steps[shared - 1]) {
            shared--;
        }
        starts.subList(shared, starts.size()).clear();
        startsReadIn = run.transaction;
        Path result =
                shared == 0 ? ImmutablePath.make() : starts.get(shared - 1).path();
        for (int i = shared; i < steps.length; i++) {
            Object object = modulators.apply(steps[i], i);
            if (object == NONE) {
                unproductive = onlyReads && steps[i].vertex >= 0 ? steps[i] : null;
                return NONE;
            }
            result = result.extend(object, steps[i].labels);
            if (onlyReads && i == starts.size() && i < steps.length - 1 && isImmutable(object)) {
                starts.add(new Start(steps[i], result));
            }
        }
        return result;
    }

    private static boolean isImmutable(@Nullable Object object) {
        ValueType type = object == null ? null : ValueType.ofClass(object.getClass());
        return type != null ? type.isImmutable() : object instanceof Element;
    }
}
