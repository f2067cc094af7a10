package io.cairngraph.server.query;

import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;

/**
 * A traversal as it was written, in a script or as bytecode, before {@link Translator} builds it. Arguments may hold
 * further drafts. Two drafts are never equal: as in Java, a step added through one variable shows through another.
 */
final class Draft {
    /**
     * What a traversal starts from: {@code g} with the calls that configure it.
     *
     * @param base null for the request's own {@code g}
     */
    record Source(@Nullable GraphTraversalSource base, List<Step> settings) {
        static final Source PLAIN = new Source(null, List.of());

        Source with(Step setting) {
            List<Step> more = new ArrayList<>(settings);
            more.add(setting);
            return new Source(base, more);
        }
    }

    private final @Nullable Source source;
    private final List<Step> steps;

    /** @param source null for an anonymous traversal */
    Draft(@Nullable Source source, List<Step> steps) {
        this.source = source;
        this.steps = new ArrayList<>(steps);
    }

    static Draft anonymous(Step... steps) {
        return new Draft(null, List.of(steps));
    }

    @Nullable
    Source source() {
        return source;
    }

    /** The caller may add to it. Empty only for a child in bytecode. */
    List<Step> steps() {
        return steps;
    }

    Step first() {
        return steps.get(0);
    }

    /** As bytecode shows itself. Stored receipts of idempotency keys hold a hash of this text. */
    @Override
    public String toString() {
        return List.of(source == null ? List.of() : source.settings(), steps).toString();
    }
}
