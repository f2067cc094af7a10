package io.cairngraph.process.query;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A traverser's path, as a chain from its newest object back to its first. Paths with a common start share it. */
final class Trail {
    final @Nullable Trail previous;
    final Slot object;
    final Set<String> labels;
    final int length;
    /** Null while it is the initial one. */
    final @Nullable Object sack;

    private boolean knownSimple;

    Trail(@Nullable Trail previous, Slot object) {
        this(previous, object, Set.of(), previous == null ? null : previous.sack);
    }

    private Trail(@Nullable Trail previous, Slot object, Set<String> labels, @Nullable Object sack) {
        this.sack = sack;
        this.previous = previous;
        this.object = object;
        this.labels = labels;
        this.length = previous == null ? 1 : previous.length + 1;
    }

    static Trail in(Slot path) {
        return (Trail) Objects.requireNonNull(path.value);
    }

    Trail labelled(Set<String> more) {
        Set<String> all = new LinkedHashSet<>(labels);
        all.addAll(more);
        return new Trail(previous, object, all, sack);
    }

    Trail withSack(Object newSack) {
        return new Trail(previous, object, labels, newSack);
    }

    /** Oldest first. */
    Trail[] steps() {
        Trail[] steps = new Trail[length];
        for (Trail step = this; step != null; step = step.previous) {
            steps[step.length - 1] = step;
        }
        return steps;
    }

    boolean isSimple(Run run) {
        // Only the part that has not been found simple yet is checked, so each hop costs one pass and not a square.
        for (Trail step = this; step != null && !step.knownSimple; step = step.previous) {
            for (Trail earlier = step.previous; earlier != null; earlier = earlier.previous) {
                boolean elements = step.object.kind != Slot.Kind.VALUE && earlier.object.kind != Slot.Kind.VALUE;
                if (elements
                        ? step.object.holdsSameAs(earlier.object)
                        : step.object.object(run).equals(earlier.object.object(run))) {
                    return false;
                }
            }
        }
        knownSimple = true;
        return true;
    }
}
