package io.cairngraph.process.strategy;

import java.lang.reflect.Field;
import java.util.Set;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_NL_O_P_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_NL_O_P_S_SE_SL_TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_NL_O_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_NL_O_S_SE_SL_TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_O_P_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_O_P_S_SE_SL_TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_O_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_O_S_SE_SL_TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_NL_O_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_NL_O_S_SE_SL_TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_O_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_O_S_SE_SL_TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_O_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_O_TraverserGenerator;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.DefaultTraverserGeneratorFactory;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/**
 * Makes the traversers that TinkerPop would, but ones that check their bulk when they merge. A traverser splits by
 * cloning, so all that descend from it check too.
 */
final class CheckedTraversers implements TraverserGenerator {
    /** A traversal has no setter for it. */
    private static final Field GENERATOR = FieldUtils.getDeclaredField(DefaultTraversal.class, "generator", true);

    private final Traversal.Admin<?, ?> root;
    private volatile @Nullable TraverserGenerator stock;

    private CheckedTraversers(Traversal.Admin<?, ?> root) {
        this.root = root;
    }

    static void install(Traversal.Admin<?, ?> traversal) {
        Traversal.Admin<?, ?> root = TraversalHelper.getRootTraversal(traversal);
        try {
            // Children ask the root.
            GENERATOR.set(root, new CheckedTraversers(root));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Asked for late, since the requirements are known only once every strategy has run. */
    private TraverserGenerator stock() {
        TraverserGenerator known = stock;
        if (known == null) {
            known = DefaultTraverserGeneratorFactory.instance().getTraverserGenerator(root.getTraverserRequirements());
            stock = known;
        }
        return known;
    }

    @Override
    public Set<TraverserRequirement> getProvidedRequirements() {
        return stock().getProvidedRequirements();
    }

    @Override
    public <S> Traverser.Admin<S> generate(S start, Step<S, ?> step, long count) {
        return generate(stock(), start, step, count);
    }

    private static <S> Traverser.Admin<S> generate(TraverserGenerator stock, S start, Step<S, ?> step, long count) {
        if (stock instanceof B_O_TraverserGenerator) {
            return new B_O_Traverser<>(start, count) {
                @Override
                public void merge(Traverser.Admin<?> other) {
                    super.merge(other);
                    OverflowStrategy.checked(bulk);
                }
            };
        }
        if (stock instanceof B_O_S_SE_SL_TraverserGenerator) {
            return new B_O_S_SE_SL_Traverser<>(start, step, count) {
                @Override
                public void merge(Traverser.Admin<?> other) {
                    super.merge(other);
                    OverflowStrategy.checked(bulk);
                }
            };
        }
        if (stock instanceof B_NL_O_S_SE_SL_TraverserGenerator) {
            return new B_NL_O_S_SE_SL_Traverser<>(start, step, count) {
                @Override
                public void merge(Traverser.Admin<?> other) {
                    super.merge(other);
                    OverflowStrategy.checked(bulk);
                }
            };
        }
        if (stock instanceof B_LP_O_S_SE_SL_TraverserGenerator) {
            return new B_LP_O_S_SE_SL_Traverser<>(start, step, count) {
                @Override
                public void merge(Traverser.Admin<?> other) {
                    super.merge(other);
                    OverflowStrategy.checked(bulk);
                }
            };
        }
        if (stock instanceof B_LP_NL_O_S_SE_SL_TraverserGenerator) {
            return new B_LP_NL_O_S_SE_SL_Traverser<>(start, step, count) {
                @Override
                public void merge(Traverser.Admin<?> other) {
                    super.merge(other);
                    OverflowStrategy.checked(bulk);
                }
            };
        }
        if (stock instanceof B_LP_O_P_S_SE_SL_TraverserGenerator) {
            return new B_LP_O_P_S_SE_SL_Traverser<>(start, step, count) {
                @Override
                public void merge(Traverser.Admin<?> other) {
                    super.merge(other);
                    OverflowStrategy.checked(bulk);
                }
            };
        }
        if (stock instanceof B_LP_NL_O_P_S_SE_SL_TraverserGenerator) {
            return new B_LP_NL_O_P_S_SE_SL_Traverser<>(start, step, count) {
                @Override
                public void merge(Traverser.Admin<?> other) {
                    super.merge(other);
                    OverflowStrategy.checked(bulk);
                }
            };
        }
        // The others have no bulk.
        return stock.generate(start, step, count);
    }
}
