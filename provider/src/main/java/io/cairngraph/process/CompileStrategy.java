package io.cairngraph.process;

import io.cairngraph.process.query.Pipeline;
import io.cairngraph.process.query.Pipeline.Input;
import io.cairngraph.process.query.Steps;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.PathProcessor;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalFlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalSelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AddPropertyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.TreeSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ComputerAwareStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.EdgeLabelVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.jspecify.annotations.Nullable;

/** Replaces each run of steps that Cairn understands with a {@link CairnStep}, and leaves the rest to TinkerPop. */
public final class CompileStrategy extends AbstractTraversalStrategy<TraversalStrategy.ProviderOptimizationStrategy>
        implements TraversalStrategy.ProviderOptimizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final CompileStrategy INSTANCE = new CompileStrategy();

    /** Parents that reset a child and give it one start each time. */
    private static final Set<Class<?>> ONE_START_AT_A_TIME = Set.of(
            TraversalFilterStep.class,
            NotStep.class,
            AndStep.class,
            OrStep.class,
            ProjectStep.class,
            OrderGlobalStep.class,
            LocalStep.class,
            CoalesceStep.class,
            TraversalMapStep.class,
            TraversalFlatMapStep.class,
            GroupCountStep.class,
            SelectStep.class,
            SelectOneStep.class,
            PathStep.class,
            AddPropertyStep.class,
            SackValueStep.class,
            MathStep.class);

    private CompileStrategy() {}

    public static CompileStrategy instance() {
        return INSTANCE;
    }

    /** The graph to compile for; null if the traversal is to run as it stands. */
    static @Nullable BaseGraph graphOf(Traversal.Admin<?, ?> traversal) {
        return traversal.getGraph().orElse(null) instanceof BaseGraph graph
                        && Internals.of(graph).optimizes()
                ? graph
                : null;
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        BaseGraph graph = graphOf(traversal);
        List<Step<?, ?>> steps = Steps.of(traversal);
        if (graph == null
                || steps.stream().noneMatch(CompileStrategy::startsRun)
                || TraversalHelper.onGraphComputer(traversal)) {
            return;
        }
        Traversal.Admin<?, ?> root = TraversalHelper.getRootTraversal(traversal);
        TraversalStrategies strategies = root.getStrategies();
        // Removing lazy barriers is how TinkerPop's users ask to see every step; and a verifier must see every hop.
        boolean fuses = strategies.getStrategy(LazyBarrierStrategy.class).isPresent()
                && strategies.getStrategy(EdgeLabelVerificationStrategy.class).isEmpty();
        for (int position = 0; position < steps.size(); position++) {
            if (!startsRun(steps.get(position)) || (!fuses && !(steps.get(position) instanceof GraphStep))) {
                continue;
            }
            List<Step<?, ?>> rest = steps.subList(position, steps.size());
            Input input = inputOf(traversal, position);
            Pipeline pipeline =
                    input == Input.NONE && fuses && traversal.isRoot() ? selfContained(graph, root, rest) : null;
            boolean counted = false;
            if (pipeline == null) {
                boolean oneMove = hasSack(root) || seesEveryMove(Steps.of(root));
                int length = fuses ? openLength(rest, input, oneMove) : sourceLength(rest);
                pipeline = Pipeline.compile(graph, root::getSideEffects, rest.subList(0, length), input);
                counted = fuses
                        && !oneMove
                        && input == Input.EACH_START
                        && pipeline.length() < rest.size()
                        && rest.get(pipeline.length()).getClass() == CountGlobalStep.class;
            }
            if (pipeline.length() > (counted || steps.get(position) instanceof GraphStep ? 0 : 1)) {
                CairnStep.replace(traversal, position, graph, input, pipeline).setCounted(counted);
            }
        }
    }

    private static boolean startsRun(Step<?, ?> step) {
        return step.getClass() == GraphStep.class || step.getClass() == VertexStep.class;
    }

    private static Input inputOf(Traversal.Admin<?, ?> traversal, int position) {
        if (GraphStep.isStartStep(Steps.of(traversal).get(position))) {
            return Input.NONE;
        }
        return position == 0
                        && ONE_START_AT_A_TIME.contains(traversal.getParent().getClass())
                ? Input.ONLY_START
                : Input.EACH_START;
    }

    /** The longest run from the start, unless the steps after it need the labels, the path or the sack that it keeps to itself. */
    private static @Nullable Pipeline selfContained(
            BaseGraph graph, Traversal.Admin<?, ?> root, List<Step<?, ?>> steps) {
        Pipeline pipeline = Pipeline.compile(graph, root::getSideEffects, steps, Input.NONE);
        List<Step<?, ?>> after = steps.subList(pipeline.length(), steps.size());
        boolean hidesLabels = Steps.haveLabels(steps.subList(0, pipeline.length()));
        boolean needed = seesEveryMove(after)
                || (hasSack(root) && Steps.any(after, CompileStrategy::readsSack))
                || (hidesLabels && Steps.any(after, CompileStrategy::readsLabels));
        return needed ? null : pipeline;
    }

    private static boolean hasSack(Traversal.Admin<?, ?> root) {
        return root.getSideEffects().getSackInitialValue() != null;
    }

    private static boolean readsSack(Step<?, ?> step) {
        return step instanceof SackStep || step instanceof LambdaHolder || step instanceof CallStep;
    }

    /** Paths change with each move, and what is written between two moves changes what the second finds. */
    private static boolean seesEveryMove(List<Step<?, ?>> steps) {
        return Steps.any(steps, step -> {
            Set<TraverserRequirement> needs = step instanceof TraversalParent
                            && !(step instanceof PathProcessor)
                            && !(step instanceof TreeStep)
                            && !(step instanceof TreeSideEffectStep)
                            && !(step instanceof CallStep)
                    ? Set.of()
                    : step.getRequirements();
            return step instanceof Mutating
                    || needs.contains(TraverserRequirement.PATH)
                    || needs.contains(TraverserRequirement.ONE_BULK);
        });
    }

    private static boolean readsLabels(Step<?, ?> step) {
        return (step instanceof Scoping scoping && !scoping.getScopeKeys().isEmpty())
                || step instanceof LambdaHolder
                || step instanceof TraversalSelectStep
                || step instanceof MatchStep
                || step instanceof CallStep
                || step.getRequirements().contains(TraverserRequirement.LABELED_PATH);
    }

    /** How many steps may go into a run whose traversers must come out as TinkerPop's would. */
    private static int openLength(List<Step<?, ?>> steps, Input input, boolean oneMove) {
        int length = 1;
        for (; length < steps.size() && steps.get(length - 1).getLabels().isEmpty(); length++) {
            Step<?, ?> step = steps.get(length);
            boolean stays =
                    step instanceof FilterStep || step instanceof OrderGlobalStep || step instanceof CountGlobalStep;
            // A barrier among several starts merges them, which a run that takes them one by one cannot do.
            boolean needed =
                    (step instanceof NoOpBarrierStep || step instanceof RepeatStep) && input == Input.EACH_START;
            if ((oneMove && !stays) || needed || belongsToParent(step) || Steps.readPath(List.of(step))) {
                break;
            }
        }
        return length;
    }

    /** The last step of a child, through which its parent gets the results. */
    private static boolean belongsToParent(Step<?, ?> step) {
        return step instanceof RepeatStep.RepeatEndStep
                || step instanceof ComputerAwareStep.EndStep
                || step instanceof WhereTraversalStep.WhereEndStep;
    }

    private static int sourceLength(List<Step<?, ?>> steps) {
        return steps.size() > 1 && steps.get(0).getLabels().isEmpty() && steps.get(1) instanceof HasStep ? 2 : 1;
    }
}
