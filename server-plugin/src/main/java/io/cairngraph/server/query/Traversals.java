package io.cairngraph.server.query;

import io.cairngraph.server.settings.Limits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.jspecify.annotations.Nullable;

/**
 * The traversals of one run of a script. One that a variable holds behaves as in Java: steps are added to it in place, it
 * starts when it is first read, and each later read goes on from there.
 */
final class Traversals {
    private static final class Held {
        Traversal.@Nullable Admin<?, ?> running;
        boolean isChild;
    }

    private final GraphTraversalSource g;
    private final Limits limits;
    private final OldGremlin.Line line;
    private final boolean mayWrite;
    private final Map<Draft, Held> held = new LinkedHashMap<>();

    /** @param mayWrite what the script's outline says, which the server has acted on */
    Traversals(GraphTraversalSource g, Limits limits, OldGremlin.Line line, boolean mayWrite) {
        this.g = g;
        this.limits = limits;
        this.line = line;
        this.mayWrite = mayWrite;
    }

    void hold(Draft draft) {
        held.computeIfAbsent(draft, key -> new Held());
    }

    /** A statement that is a traversal runs, whether or not it ends with {@code iterate()}. */
    void runUnlessHeld(Draft draft) {
        if (!held.containsKey(draft)) {
            start(draft).iterate();
        }
    }

    /** Refuses a write that was put in a variable and then forgotten, which Groovy drops without a word. */
    void finish() {
        held.forEach((draft, state) -> {
            if (state.running == null && !state.isChild && writes(draft)) {
                throw draft.first().mistake("This traversal writes, but never runs. End it with next() or iterate().");
            }
        });
    }

    private boolean writes(Draft draft) {
        return draft.source() != null && new Survey(draft, limits).mutates();
    }

    Traversal.Admin<?, ?> start(Draft draft) {
        Held state = held.get(draft);
        if (state != null && state.running != null) {
            return state.running;
        }
        Survey survey = new Survey(draft, limits);
        if (survey.mayWrite() && !mayWrite) {
            throw draft.first().mistake("A traversal that writes or calls must be in the script that runs it.");
        }
        if (!held.isEmpty()) {
            survey.children().forEach(this::noteChild);
        }
        Traversal.Admin<?, ?> traversal = Translator.build(draft, survey, g, line);
        if (state != null) {
            state.running = traversal;
        }
        return traversal;
    }

    private void noteChild(Draft child) {
        Held state = held.get(child);
        if (state != null && writes(child)) {
            if (state.isChild || state.running != null) {
                throw child.first()
                        .mistake(
                                "This traversal would write again each time its variable is used. End it with next().");
            }
            state.isChild = true;
        }
    }

    @Nullable
    Object call(Draft draft, Step step) {
        if (Overloads.STEPS.has(step.name()) || step.name().equals("store")) {
            Held state = held.get(draft);
            if (state != null && state.running != null) {
                throw step.mistake(
                        "This traversal has been read from, so no step can be added. Use toList() or clone() first.");
            }
            draft.steps().add(step);
            return draft;
        } else if (step.is("clone", 0)) {
            return new Draft(draft.source(), draft.steps());
        } else if (Overloads.SETTINGS.has(step.name())) {
            throw step.mistake(Vocabulary.noSuchStep(step.name(), Overloads.STEPS.names()));
        }
        return switch (ValueMethods.signature(step)) {
            case "explain/0" -> unstarted(draft).explain();
            case "toString/0", "getClass/0" -> ValueMethods.call(unstarted(draft), step);
            case "iterate/0" -> {
                start(draft).iterate();
                yield Optional.empty();
            }
            case "toBulkSet/0" -> start(draft).fill(new BulkSet<>());
            default -> {
                if (!Evaluator.METHODS.contains(step.name()) && !ValueMethods.NAMES.contains(step.name())) {
                    throw step.mistake(
                            Overloads.PREDICATES.has(step.name())
                                    ? step.name() + "() is a predicate. Put it in a step, as in is(" + step.name()
                                            + "(...))."
                                    : Vocabulary.noSuchStep(step.name(), Overloads.STEPS.names()));
                }
                yield read(start(draft), step);
            }
        };
    }

    Object build(Draft.Source source) {
        return Translator.build(source, g, limits);
    }

    private Traversal.Admin<?, ?> unstarted(Draft draft) {
        return Translator.build(draft, new Survey(draft, limits), g, line);
    }

    /** A method of a traversal's results, or of an iterator such as {@code vertex.values()}. */
    static @Nullable Object read(Iterator<?> results, Step step) {
        return switch (ValueMethods.signature(step)) {
            case "hasNext/0" -> results.hasNext();
            case "tryNext/0" -> results.hasNext() ? Optional.ofNullable(results.next()) : Optional.empty();
            case "next/0" -> {
                if (!results.hasNext()) {
                    throw step.mistake("next() found no result. Where there may be none, use toList() or tryNext().");
                }
                yield results.next();
            }
            case "next/1" -> take(results, step.only(Number.class).longValue(), new ArrayList<>());
            case "toList/0" -> take(results, Long.MAX_VALUE, new ArrayList<>());
            case "toSet/0" -> take(results, Long.MAX_VALUE, new HashSet<>());
            case "fill/1" -> {
                @SuppressWarnings("unchecked") // A script's collections hold anything.
                Collection<@Nullable Object> target = (Collection<@Nullable Object>) step.only(Collection.class);
                yield take(results, Long.MAX_VALUE, target);
            }
            default -> ValueMethods.call(take(results, Long.MAX_VALUE, new ArrayList<>()), step);
        };
    }

    private static Collection<@Nullable Object> take(
            Iterator<?> results, long most, Collection<@Nullable Object> target) {
        for (long taken = 0; taken < most && results.hasNext(); taken++) {
            Values.checkInterrupt();
            target.add(results.next());
        }
        return target;
    }
}
