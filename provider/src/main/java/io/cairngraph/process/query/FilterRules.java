package io.cairngraph.process.query;

import io.cairngraph.process.query.Compiler.Position;
import io.cairngraph.process.query.Shape.Reach;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TrueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ComputerAwareStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.structure.T;

/** Steps that keep or drop each row on its own. */
final class FilterRules {
    private interface Test {
        BooleanSupplier compile(Compiler compiler, Step<?, ?> step, Shape shape) throws Unsupported;
    }

    private static final Map<Class<?>, Test> TESTS = Map.of(
            HasStep.class, (compiler, step, shape) -> has((HasStep<?>) step, shape),
            IsStep.class, (compiler, step, shape) -> is((IsStep<?>) step, shape),
            TraversalFilterStep.class, FilterRules::children,
            WhereTraversalStep.class, FilterRules::children,
            AndStep.class, FilterRules::children,
            OrStep.class, FilterRules::children,
            NotStep.class, FilterRules::children,
            WherePredicateStep.class,
                    (compiler, step, shape) -> WhereTests.compile(compiler, (WherePredicateStep<?>) step, shape),
            PathFilterStep.class, (compiler, step, shape) -> path(compiler, (PathFilterStep<?>) step, shape));

    private FilterRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        TESTS.forEach((type, test) -> rules.put(type, (at, shape) -> {
            if (at.step() instanceof TraversalFilterStep
                    || at.step() instanceof ConnectiveStep
                    || at.step() instanceof NotStep) {
                HopRules.mergeRows(at, shape);
            }
            shape.filter(test.compile(at.compiler(), at.step(), shape));
            return 1;
        }));
        rules.put(WhereTraversalStep.WhereStartStep.class, FilterRules::whereStart);
        rules.put(WhereTraversalStep.WhereEndStep.class, FilterRules::whereEnd);
        for (Class<?> type : List.of(
                IdentityStep.class,
                RepeatStep.RepeatEndStep.class,
                ComputerAwareStep.EndStep.class,
                NoOpBarrierStep.class)) {
            rules.put(type, (at, shape) -> 1);
        }
    }

    /** Whether a child traversal gives anything for the present row. */
    static BooleanSupplier gives(Compiler compiler, Traversal.Admin<?, ?> child, Shape shape) throws Unsupported {
        if (child instanceof TrueTraversal) {
            return () -> true;
        }
        if (child instanceof LoopTraversal<?> times) {
            Slot loops = Unsupported.unlessPresent(shape.loops);
            return () -> (Integer) loops.object(shape.run) >= times.getMaxLoops();
        }
        if (child instanceof AbstractLambdaTraversal) {
            Value value = Modulators.value(compiler, child, shape);
            return () -> value.get() != null;
        }
        return gives(compiler, Steps.of(child), shape);
    }

    static BooleanSupplier gives(Compiler compiler, List<Step<?, ?>> steps, Shape shape) throws Unsupported {
        Unsupported.unless(!steps.isEmpty());
        Test test = steps.size() == 1 ? TESTS.get(steps.get(0).getClass()) : null;
        if (test != null) {
            return test.compile(compiler, steps.get(0), shape);
        }
        Operator rows = compiler.all(steps, shape.child(Reach.STREAM), Demand.DISTINCT).operator;
        return () -> {
            rows.reset();
            return rows.next();
        };
    }

    private static BooleanSupplier children(Compiler compiler, Step<?, ?> step, Shape shape) throws Unsupported {
        List<BooleanSupplier> tests = new ArrayList<>(2);
        for (Traversal.Admin<?, ?> child : ((TraversalParent) step).getLocalChildren()) {
            tests.add(gives(compiler, child, shape));
        }
        // With no children, and() and or() are infix operators that a strategy has yet to rearrange.
        Unsupported.unless(!tests.isEmpty());
        BooleanSupplier joined = join(tests, !(step instanceof OrStep));
        return step instanceof NotStep ? () -> !joined.getAsBoolean() : joined;
    }

    static BooleanSupplier join(List<BooleanSupplier> tests, boolean all) {
        if (tests.size() == 1) {
            return tests.get(0);
        }
        BooleanSupplier[] each = tests.toArray(BooleanSupplier[]::new);
        return () -> {
            for (BooleanSupplier test : each) {
                if (test.getAsBoolean() != all) {
                    return !all;
                }
            }
            return all;
        };
    }

    private static BooleanSupplier has(HasStep<?> step, Shape shape) throws Unsupported {
        Unsupported.unless(shape.current.kind != Slot.Kind.VALUE);
        List<BooleanSupplier> tests = new ArrayList<>(2);
        for (HasContainer container : step.getHasContainers()) {
            Unsupported.unless(container.getClass() == HasContainer.class && container.getPredicate() != null);
            // What comes straight from a scan has passed its tests of the label.
            Scan scan = shape.source instanceof Scan source ? source : null;
            if (scan == null || !scan.settles(container)) {
                BooleanSupplier test = has(container, shape.run, shape.current);
                tests.add(scan != null && scan.sifts(container) ? () -> scan.isSifted() || test.getAsBoolean() : test);
            }
        }
        return join(tests, true);
    }

    private static BooleanSupplier has(HasContainer container, Run run, Slot slot) {
        Predicate<Object> predicate = predicate(container.getPredicate(), run);
        if (T.label.getAccessor().equals(container.getKey())) {
            Value label = Reads.label(run, slot);
            return () -> predicate.test(label.get());
        }
        if (T.id.getAccessor().equals(container.getKey())) {
            Value id = Reads.id(run, slot);
            boolean asText = container.getValue() instanceof Collection<?> ids
                    ? !ids.isEmpty() && ids.stream().allMatch(each -> each == null || each instanceof String)
                    : container.getValue() instanceof String;
            return () -> predicate.test(asText ? String.valueOf(id.get()) : id.get());
        }
        Value read = Reads.property(run, slot, container.getKey());
        return () -> Comparisons.anyPasses(read.get(), predicate);
    }

    private static BooleanSupplier is(IsStep<?> step, Shape shape) {
        Predicate<Object> predicate = predicate(step.getPredicate(), shape.run);
        Slot slot = shape.current;
        return () -> predicate.test(slot.object(shape.run));
    }

    static Predicate<Object> predicate(P<?> predicate, Run run) {
        run.staysOnItsThread |= !isStock(predicate);
        return Comparisons.of(predicate);
    }

    private static boolean isStock(P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            return connective.getPredicates().stream().allMatch(FilterRules::isStock);
        }
        Object test = predicate.getBiPredicate();
        return predicate instanceof NotP
                ? isStock(predicate.negate())
                : test instanceof Compare
                        || test instanceof Contains
                        || test instanceof Text
                        || test instanceof Text.RegexPredicate;
    }

    private static BooleanSupplier path(Compiler compiler, PathFilterStep<?> step, Shape shape) throws Unsupported {
        Unsupported.unless(step.getFromLabel() == null
                && step.getToLabel() == null
                && step.getLocalChildren().isEmpty());
        Slot path = compiler.pathOf(shape);
        boolean simple = step.isSimple();
        return () -> Trail.in(path).isSimple(shape.run) == simple;
    }

    private static int whereStart(Position at, Shape shape) throws Unsupported {
        // It repeats an object in the path, which a path step within the where() would see.
        Unsupported.unless(!Steps.readPath(at.steps()));
        for (String label : ((Scoping) at.step()).getScopeKeys()) {
            shape.moveTo(shape.operator, MapRules.labelled(shape, label));
        }
        return 1;
    }

    private static int whereEnd(Position at, Shape shape) throws Unsupported {
        // The label is looked up at the start of the where(), so one that is bound within it does not count.
        Unsupported.unless(shape.bindings.stream().allMatch(Shape.Binding::fromOutside));
        Slot slot = shape.current;
        for (String label : ((Scoping) at.step()).getScopeKeys()) {
            Slot wanted = MapRules.labelled(shape, label);
            Unsupported.unless(wanted.kind != Slot.Kind.VALUE);
            shape.filter(() -> slot.holdsSameAs(wanted));
        }
        return 1;
    }
}
