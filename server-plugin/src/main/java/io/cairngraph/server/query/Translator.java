package io.cairngraph.server.query;

import io.cairngraph.process.strategy.InterruptibleRegex;
import io.cairngraph.server.query.Draft.Source;
import io.cairngraph.server.query.syntax.Mistake;
import io.cairngraph.server.settings.Limits;
import java.lang.reflect.InvocationTargetException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.jspecify.annotations.Nullable;

/** Builds the traversal that a draft describes. The draft is left as it was, so it can be built again after a conflict. */
final class Translator {
    /** A value that the traversal is given as it is. All others are copied, since a traversal may add to them. */
    record Shared(Object value) {}

    /** These would compare with, or pass on, the traversal object itself, and so find nothing without a word. */
    private static final Set<String> TAKING_ONLY_VALUES =
            Set.of("V", "E", "has", "hasId", "hasValue", "is", "constant", "inject", "withSack", "withSideEffect");

    private final Source source;
    private final OldGremlin oldGremlin;

    private Translator(Source source, OldGremlin oldGremlin) {
        this.source = source;
        this.oldGremlin = oldGremlin;
    }

    static Traversal.Admin<?, ?> build(Draft root, Survey survey, GraphTraversalSource g, OldGremlin.Line line) {
        Source source = root.source();
        if (source == null) {
            throw root.first()
                    .mistake(
                            "A traversal starts with g, as in g.V(). If this step continues one, put a dot before it.");
        }
        Translator translator = new Translator(source, new OldGremlin(survey, line));
        GraphTraversalSource base = Objects.requireNonNullElse(source.base(), g);
        Object built = translator.configure(survey.needsComputer() ? base.withComputer() : base);
        List<Step> steps = translator.oldGremlin.upgrade(root.steps());
        return translator.add(translator.call(Overloads.STARTS, built, steps.get(0), null), steps, 1);
    }

    /** The source itself, with its settings applied. */
    static Object build(Source source, GraphTraversalSource g, Limits limits) {
        Survey survey = new Survey(new Draft(source, List.of()), limits);
        return new Translator(source, new OldGremlin(survey, OldGremlin.Line.UNSTATED))
                .configure(Objects.requireNonNullElse(source.base(), g));
    }

    private Object configure(GraphTraversalSource g) {
        Object configured = g;
        for (Step setting : source.settings()) {
            // Adding a strategy costs more than a small query does, and the server has read its options already.
            if (!setting.is("with", 2) || !Outline.SERVER_OPTIONS.contains(String.valueOf(setting.argument(0)))) {
                configured = call(Overloads.SETTINGS, configured, setting, null);
            }
        }
        return configured;
    }

    private Traversal.Admin<?, ?> add(Object traversal, List<Step> steps, int from) {
        for (int i = from; i < steps.size(); i++) {
            call(Overloads.STEPS, traversal, steps.get(i), i == 0 ? null : steps.get(i - 1));
        }
        return ((Traversal<?, ?>) traversal).asAdmin();
    }

    private Object call(Overloads overloads, Object receiver, Step step, @Nullable Step previous) {
        if (step.is("with", 2) && step.argument(0) instanceof String key && key.startsWith("~tinkerpop.")) {
            KnownClasses.checkSetting(key, step.argument(1));
        }
        List<@Nullable Object> arguments = Values.copyEach(step.arguments(), value -> argument(value, step));
        try {
            return overloads.call(receiver, new Step(step.name(), arguments, step.place()));
        } catch (InvocationTargetException e) {
            throw refusal(step, previous, e);
        }
    }

    /** Words what TinkerPop threw at a call. */
    static Mistake refusal(Step step, @Nullable Step previous, InvocationTargetException failure) {
        Throwable cause = Objects.requireNonNull(failure.getCause());
        if (cause instanceof Error error) {
            throw error;
        }
        // A modulator casts the step before it to the interface that it needs.
        boolean misplaced = cause instanceof ClassCastException
                && Set.of("by", "option", "with", "times", "read", "write").contains(step.name());
        String reason = misplaced
                ? " cannot follow " + (previous == null ? "nothing" : previous.name() + "()") + "."
                : " was refused: "
                        + Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                                .replaceFirst("\\.?$", ".");
        return new Mistake(step.place(), step.name() + "()" + reason, cause);
    }

    private @Nullable Object argument(Object value, Step step) {
        if (value instanceof Draft child) {
            return child(child, step);
        } else if (value instanceof OldGremlin.Upgraded upgraded) {
            return add(__.start(), upgraded.draft().steps(), 0);
        } else if (value instanceof P<?> predicate) {
            return InterruptibleRegex.in(predicate);
        } else if (value instanceof StrategySpec strategy) {
            return step.name().equals("withoutStrategies")
                    ? strategy.type()
                    : strategy.build(setting -> argument(setting, step), step);
        } else if (value instanceof Shared shared) {
            return shared.value();
        }
        return plain(value, step);
    }

    private Object child(Draft child, Step step) {
        if (TAKING_ONLY_VALUES.contains(step.name())) {
            throw takesValues(step);
        }
        Source own = child.source();
        if (own != null
                && !own.equals(source)
                && !(own.settings().isEmpty() && Objects.equals(own.base(), source.base()))) {
            throw child.first()
                    .mistake("A child traversal runs on its parent's graph and settings, not on its own."
                            + " Start it with __, or end it with next() or toList().");
        }
        return add(__.start(), oldGremlin.upgrade(child.steps()), 0);
    }

    /** Refuses what has a meaning only in a script, so that it is never stored, compared with or sent. */
    static Object plain(Object value, Step step) {
        if (value instanceof Draft) {
            throw takesValues(step);
        } else if (value instanceof Optional || (value instanceof Iterator && !(value instanceof Traversal))) {
            throw step.mistake(step.name() + "() takes values. Read this "
                    + (value instanceof Optional
                            ? "Optional with get() or orElse()."
                            : "iterator with next() or toList()."));
        } else if (value instanceof Source
                || value instanceof StrategySpec
                || value instanceof Names.Type
                || value instanceof OldGremlin.OldOrder) {
            throw step.mistake(step.name() + "() takes values, and one of its arguments is none.");
        }
        return value;
    }

    private static Mistake takesValues(Step step) {
        return step.mistake(step.name() + "() takes values, not a traversal. Start the traversal with g and end it with"
                + " next() or toList(), or compare with where().");
    }
}
