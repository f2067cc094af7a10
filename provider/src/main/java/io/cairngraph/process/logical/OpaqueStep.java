package io.cairngraph.process.logical;

import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.jspecify.annotations.Nullable;

/** One of TinkerPop's own steps, as a plan's parameter. It belongs to one execution. */
public interface OpaqueStep {
    /** Where a step's starts come from. */
    interface Source {
        /** Null if there is none for now. */
        Traverser.@Nullable Admin<Object> next();
    }

    void pullFrom(Source source);

    /** Null if it has nothing more for now. */
    Traverser.@Nullable Admin<Object> next();

    void reset();

    /** A traverser of the traversal's own class, with no history. */
    Traverser.Admin<Object> start(@Nullable Object object, Set<String> labels);

    /** A copy that has moved to another object, by a step with some labels. */
    Traverser.Admin<Object> move(Traverser.Admin<Object> traverser, @Nullable Object to, Set<String> labels);

    /** Makes a traverser enter the compiled loop at a depth, of those around this step. */
    void enterLoop(Traverser.Admin<Object> traverser, int depth);

    int loops(Traverser.Admin<Object> traverser, int depth);
}
