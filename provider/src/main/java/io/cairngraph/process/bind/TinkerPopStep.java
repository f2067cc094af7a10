package io.cairngraph.process.bind;

import io.cairngraph.process.logical.OpaqueStep;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Runs one of TinkerPop's steps where it stands in its traversal, but on starts that a plan gives it. */
final class TinkerPopStep implements OpaqueStep {
    final Step<Object, Object> step;
    private final List<RepeatStep<?>> loops;
    private @Nullable Feed feed;
    private @Nullable TraverserGenerator generator;

    @SuppressWarnings("unchecked")
    TinkerPopStep(Step<?, ?> step, List<RepeatStep<?>> loops) {
        this.step = (Step<Object, Object>) step;
        this.loops = loops;
    }

    @Override
    public void pullFrom(Source source) {
        feed = new Feed(step, source);
        step.setPreviousStep(feed);
    }

    @Override
    public Traverser.@Nullable Admin<Object> next() {
        return step.hasNext() ? step.next() : null;
    }

    @Override
    public void reset() {
        step.reset();
        Objects.requireNonNull(feed).ahead = null;
    }

    @Override
    public Traverser.Admin<Object> start(@Nullable Object object, Set<String> labels) {
        if (generator == null) {
            generator = step.getTraversal().getTraverserGenerator();
        }
        return generator.generate(object, Objects.requireNonNull(feed).labelled(labels), 1);
    }

    @Override
    public Traverser.Admin<Object> move(Traverser.Admin<Object> traverser, @Nullable Object to, Set<String> labels) {
        return traverser.split(to, Objects.requireNonNull(feed).labelled(labels));
    }

    @Override
    public void enterLoop(Traverser.Admin<Object> traverser, int depth) {
        traverser.initialiseLoops(loops.get(depth).getId(), loops.get(depth).getLoopName());
    }

    @Override
    public int loops(Traverser.Admin<Object> traverser, int depth) {
        String id = loops.get(depth).getId();
        return traverser.getLoopNames().contains(id) ? traverser.loops(id) : 0;
    }

    @Override
    public String toString() {
        return step.toString();
    }

    /** Needs no exception to say that it is at its end. */
    private static final class Feed extends AbstractStep<Object, Object> {
        private static final long serialVersionUID = 1L;

        private final transient Source source;
        private transient Traverser.@Nullable Admin<Object> ahead;

        Feed(Step<Object, Object> fed, Source source) {
            super(fed.getTraversal());
            setNextStep(fed);
            this.source = source;
        }

        Feed labelled(Set<String> names) {
            labels = names;
            return this;
        }

        @Override
        public Set<String> getLabels() {
            return labels;
        }

        @Override
        public boolean hasNext() {
            ahead = ahead != null ? ahead : source.next();
            return ahead != null;
        }

        @Override
        public Traverser.Admin<Object> next() {
            return processNextStart();
        }

        @Override
        protected Traverser.Admin<Object> processNextStart() {
            Traverser.Admin<Object> next = hasNext() ? ahead : null;
            if (next == null) {
                throw FastNoSuchElementException.instance();
            }
            ahead = null;
            // A step that keeps its starts tells a new one from an equal old one by this.
            next.setStepId(nextStep.getId());
            return next;
        }
    }
}
