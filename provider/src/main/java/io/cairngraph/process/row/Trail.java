package io.cairngraph.process.row;

import io.cairngraph.structure.CairnEdge;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.jspecify.annotations.Nullable;

/** A traverser's path, as a chain from its newest object back to its first. Paths with a common start share it. */
public final class Trail {
    public static final Trail EMPTY = new Trail();

    public final int length;
    public final Set<String> labels;

    /** The newest object if it is one of this graph's vertices, and otherwise -1. */
    public final int vertex;

    /** TinkerPop's traverser with this path, once a step of its own has needed one. */
    public Traverser.@Nullable Admin<Object> traverser;

    private final @Nullable Trail previous;

    /** A {@link Slot} for an edge. */
    private final @Nullable Object object;

    private boolean knownSimple;
    private int hash;
    private @Nullable Path path;

    private Trail() {
        this.previous = null;
        this.vertex = -1;
        this.object = null;
        this.labels = Collections.emptySet();
        this.length = 0;
        this.knownSimple = true;
        this.hash = 1;
        this.path = ImmutablePath.make();
    }

    private Trail(Trail previous, int vertex, @Nullable Object object, Set<String> labels) {
        this.previous = previous;
        this.vertex = vertex;
        this.object = object;
        this.labels = labels;
        this.length = previous.length + 1;
    }

    public static Trail in(Slot slot) {
        return (Trail) Objects.requireNonNull(slot.value);
    }

    public static Trail of(Path path, Run run) {
        Trail trail = EMPTY;
        List<Object> objects = path.objects();
        List<Set<String>> labels = path.labels();
        for (int i = 0; i < objects.size(); i++) {
            trail = trail.extend(Slot.of(objects.get(i)), labels.get(i), run);
        }
        return trail;
    }

    public Trail previous() {
        return Objects.requireNonNull(previous);
    }

    public Trail extend(Slot slot, Set<String> names, Run run) {
        return switch (slot.kind) {
            case VERTEX -> new Trail(this, slot.vertex, null, names);
            case EDGE -> new Trail(this, -1, slot.copy(), names);
            case VALUE -> new Trail(this, run.ordinalOf(slot.value), slot.value, names);
        };
    }

    public Trail labelled(Set<String> more) {
        Set<String> all = more;
        if (!labels.isEmpty()) {
            all = new LinkedHashSet<>(labels);
            all.addAll(more);
        }
        return new Trail(previous(), vertex, object, all);
    }

    /** Whether it was made by extending that very trail. */
    @SuppressWarnings("ReferenceEquality")
    public boolean startsWith(Trail start) {
        Trail step = this;
        while (step.length > start.length) {
            step = step.previous();
        }
        return step == start;
    }

    /** Oldest first. */
    public Trail[] steps() {
        Trail[] steps = new Trail[length];
        for (Trail step = this; step.length > 0; step = step.previous()) {
            steps[step.length - 1] = step;
        }
        return steps;
    }

    /** The newest object, if it is an edge of which no handle has been made. */
    public @Nullable Slot edge() {
        return object instanceof Slot edge ? edge : null;
    }

    public @Nullable Object object(Run run) {
        return object instanceof Slot edge
                ? edge.object(run)
                : object == null && vertex >= 0 ? run.vertex(vertex) : object;
    }

    public Path toPath(Run run) {
        ArrayDeque<Trail> unmade = new ArrayDeque<>(4);
        Trail step = this;
        for (; step.path == null; step = step.previous()) {
            unmade.push(step);
        }
        Path made = step.path;
        for (Trail next : unmade) {
            made = made.extend(next.object(run), next.labels);
            next.path = made;
        }
        return made;
    }

    /** {@link Value#NONE} if no object has the label. */
    public @Nullable Object labelled(Pop pop, String label, Run run) {
        for (Trail step = this; step.length > 0; step = step.previous()) {
            if (step.labels.contains(label)) {
                return pop == Pop.last ? step.object(run) : pop(toPath(run), pop, label);
            }
        }
        return Value.NONE;
    }

    /** Where the first of several objects is null, TinkerPop's mixed pop throws what its steps take for the end of their rows. */
    private static @Nullable Object pop(Path path, Pop pop, String label) {
        boolean failsOnNull = pop == Pop.mixed
                && path.get(Pop.first, label) == null
                && path.<List<?>>get(Pop.all, label).size() > 1;
        return path.get(failsOnNull ? Pop.all : pop, label);
    }

    public boolean isSimple() {
        // Only the part that has not been found simple yet is checked, so each hop costs one pass and not a square.
        for (Trail step = this; !step.knownSimple; step = step.previous()) {
            for (Trail earlier = step.previous(); earlier.length > 0; earlier = earlier.previous()) {
                if (earlier.endsAs(step)) {
                    return false;
                }
            }
        }
        knownSimple = true;
        return true;
    }

    /** Whether the newest objects of both are equal. */
    public boolean endsAs(Trail other) {
        return vertex == other.vertex && (vertex >= 0 || Objects.equals(identity(), other.identity()));
    }

    private record EdgeRank(long rank) {}

    private @Nullable Object identity() {
        return object instanceof Slot edge
                ? new EdgeRank(edge.rank)
                : object instanceof CairnEdge edge ? new EdgeRank(edge.key().rank()) : object;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Trail trail) || length != trail.length) {
            return false;
        }
        for (Trail own = this; own != trail; own = own.previous(), trail = trail.previous()) {
            if (!own.endsAs(trail) || !own.labels.equals(trail.labels)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            int before = previous().hash != 0 ? previous().hash : hashAll();
            hash = (before * 31 + (vertex >= 0 ? vertex : Objects.hashCode(identity()))) * 0x9e3779b9 | 1;
        }
        return hash;
    }

    /** From the oldest on, since a path may be longer than the stack is deep. */
    private int hashAll() {
        int last = 1;
        for (Trail step : previous().steps()) {
            last = step.hashCode();
        }
        return last;
    }
}
