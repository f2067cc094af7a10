package io.cairngraph.process.bind;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;

/**
 * What is known of the rows at one point of a traversal.
 *
 * @param loops the compiled loops around that point, outermost first
 * @param inRounds whether the rows of all rounds of the innermost one pass here, with no fresh start between them
 * @param reduced whether a reducing step may have replaced the traversers
 */
record Scope(Kind kind, Map<String, Known> labels, List<RepeatStep<?>> loops, boolean inRounds, boolean reduced) {
    static final Scope START = new Scope(Kind.ANY, Map.of(), List.of(), false, false);

    enum Kind {
        VERTEX,
        /** An edge that a hop has just reached, and so knows from which end. */
        REACHED_EDGE,
        EDGE,
        /** A map whose entries are the labels of the same names. */
        BINDINGS,
        ANY;

        boolean isElement() {
            return this == VERTEX || this == REACHED_EDGE || this == EDGE;
        }

        /** Of the same object, when a label brings it back. */
        Kind recalled() {
            return this == REACHED_EDGE ? EDGE : this == BINDINGS ? ANY : this;
        }

        Kind or(Kind other) {
            return this == other ? this : recalled() == other.recalled() ? recalled() : ANY;
        }
    }

    /**
     * @param certain whether every row has the label
     * @param inPath whether only a row's path can tell which object has it
     */
    record Known(Kind kind, boolean certain, boolean inPath) {
        static final Known NEVER = new Known(Kind.ANY, false, false);

        Known or(Known other) {
            return new Known(kind.or(other.kind), certain && other.certain, inPath || other.inPath);
        }
    }

    Known label(String name) {
        return labels.getOrDefault(name, Known.NEVER);
    }

    Scope at(Kind other) {
        return other == kind ? this : new Scope(other, labels, loops, inRounds, reduced);
    }

    Scope labelled(Collection<String> names) {
        Scope scope = with(names, name -> new Known(kind.recalled(), true, false));
        return kind == Kind.BINDINGS && !Collections.disjoint(names, labels.keySet()) ? scope.at(Kind.ANY) : scope;
    }

    /** Where steps that the plan cannot follow may have given some labels. */
    Scope labelledSomewhere(Collection<String> names) {
        return with(names, name -> new Known(Kind.ANY, label(name).certain, true));
    }

    /** After a step that may have done anything to the rows. */
    Scope blurred() {
        return with(labels.keySet(), name -> new Known(Kind.ANY, false, label(name).inPath))
                .at(Kind.ANY);
    }

    private Scope with(Collection<String> names, Function<String, Known> known) {
        Map<String, Known> all = new HashMap<>(labels);
        names.forEach(name -> all.put(name, known.apply(name)));
        return new Scope(kind, all, loops, inRounds, reduced);
    }

    /** Of rows that come from here or from there. */
    Scope or(Scope other) {
        Set<String> names = new HashSet<>(labels.keySet());
        names.addAll(other.labels.keySet());
        Scope both = with(names, name -> label(name).or(other.label(name)));
        return new Scope(kind.or(other.kind), both.labels, loops, inRounds, reduced || other.reduced);
    }

    Scope afterReducing() {
        return new Scope(Kind.ANY, Map.of(), loops, inRounds, true);
    }

    /** At the start of a child that is reset for each row. */
    Scope perRow() {
        return inRounds ? new Scope(kind, labels, loops, false, reduced) : this;
    }

    Scope inside(RepeatStep<?> loop) {
        List<RepeatStep<?>> all = new ArrayList<>(loops);
        all.add(loop);
        return new Scope(kind, labels, all, true, false);
    }

    /** The rows of a child, as they go on in a parent. */
    Scope within(Scope parent) {
        return new Scope(kind, labels, parent.loops, parent.inRounds, reduced || parent.reduced);
    }
}
