package io.cairngraph.process.query;

import io.cairngraph.process.plan.Ranking;
import io.cairngraph.process.query.Compiler.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConstantStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LabelStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MaxGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MinGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyKeyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.UnfoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.PropertyType;

/** Steps that move each row to something computed from it. */
final class MapRules {
    private interface Mapping {
        Value compile(Position at, Shape shape) throws Unsupported;
    }

    private MapRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        Map.<Class<?>, Mapping>of(
                        PropertiesStep.class, MapRules::properties,
                        IdStep.class, (at, shape) -> Reads.id(shape.run, element(shape)),
                        LabelStep.class, (at, shape) -> Reads.label(shape.run, element(shape)),
                        ElementMapStep.class,
                                (at, shape) -> Reads.elementMap(
                                        shape.run,
                                        element(shape),
                                        ((ElementMapStep<?, ?>) at.step()).getPropertyKeys()),
                        PropertyMapStep.class, MapRules::valueMap,
                        ProjectStep.class, MapRules::project,
                        SelectStep.class, MapRules::select,
                        PathStep.class, MapRules::path,
                        ConstantStep.class, MapRules::constant,
                        LoopsStep.class, MapRules::loops)
                .forEach((type, mapping) -> rules.put(type, (at, shape) -> {
                    shape.map(mapping.compile(at, shape));
                    return 1;
                }));
        rules.put(SelectOneStep.class, MapRules::selectOne);
        rules.put(PropertyKeyStep.class, (at, shape) -> ofProperty(shape, Property::key));
        rules.put(PropertyValueStep.class, (at, shape) -> ofProperty(shape, Property::value));
    }

    private static int ofProperty(Shape shape, Function<Property<?>, Object> part) throws Unsupported {
        Slot slot = shape.current;
        Unsupported.unless(slot.kind == Slot.Kind.VALUE);
        shape.map(() -> part.apply((Property<?>) slot.object(shape.run)));
        return 1;
    }

    /** The slot that a name means, where neither a map's key nor a side effect can hide the label. */
    static Slot labelled(Shape shape, String label) throws Unsupported {
        Unsupported.unless(shape.current.kind != Slot.Kind.VALUE
                && !shape.run.sideEffects.get().exists(label));
        return Unsupported.unlessPresent(shape.slotOf(label));
    }

    private static Slot element(Shape shape) throws Unsupported {
        Unsupported.unless(shape.current.kind != Slot.Kind.VALUE);
        return shape.current;
    }

    private static Value properties(Position at, Shape shape) throws Unsupported {
        PropertiesStep<?> step = (PropertiesStep<?>) at.step();
        // Strategies ask for properties where only their number or existence matters, and there values do as well.
        boolean unseen = step.getLabels().isEmpty()
                && (at.ahead(1) instanceof CountGlobalStep
                        || (at.ahead(1) == null && isTested(step.getTraversal().getParent())));
        Unsupported.unless(step.getPropertyKeys() != null);
        if (step.getReturnType() == PropertyType.PROPERTY && !unseen) {
            return Reads.propertyObjects(shape.run, element(shape), step.getPropertyKeys());
        }
        boolean extreme = at.ahead(1) instanceof MinGlobalStep || at.ahead(1) instanceof MaxGlobalStep;
        String[] keys = step.getPropertyKeys();
        if (extreme
                && shape.source != null
                && shape.reach == Shape.Reach.STREAM
                && keys.length == 1
                && keys[0] != null) {
            shape.source.rankBy(new Ranking(keys[0], at.ahead(1) instanceof MaxGlobalStep, 1, true));
            shape.rankedValues = shape.source;
        }
        return Reads.properties(shape.run, element(shape), step.getPropertyKeys());
    }

    private static boolean isTested(TraversalParent parent) {
        return parent instanceof TraversalFilterStep || parent instanceof NotStep || parent instanceof ConnectiveStep;
    }

    private static Value valueMap(Position at, Shape shape) throws Unsupported {
        PropertyMapStep<?, ?> step = (PropertyMapStep<?, ?>) at.step();
        List<? extends Traversal.Admin<?, ?>> by = step.getLocalChildren();
        boolean unfolds = by.size() == 1
                && shape.current.kind == Slot.Kind.VERTEX
                && by.get(0).getSteps().size() == 1
                && by.get(0).getStartStep().getClass() == UnfoldStep.class;
        if (step.getReturnType() == PropertyType.PROPERTY) {
            Unsupported.unless(by.isEmpty());
            return Reads.propertyMap(shape.run, element(shape), step.getPropertyKeys());
        }
        Unsupported.unless(by.isEmpty() || unfolds);
        int tokens = step.getIncludedTokens();
        return Reads.valueMap(
                shape.run,
                element(shape),
                step.getPropertyKeys(),
                (tokens & WithOptions.ids) != 0,
                (tokens & WithOptions.labels) != 0,
                shape.current.kind == Slot.Kind.VERTEX && !unfolds);
    }

    private static Value path(Position at, Shape shape) throws Unsupported {
        PathStep<?> step = (PathStep<?>) at.step();
        Unsupported.unless(step.getFromLabel() == null && step.getToLabel() == null);
        return PathValues.compile(at.compiler(), step, shape);
    }

    private static Value project(Position at, Shape shape) throws Unsupported {
        ProjectStep<?, ?> step = (ProjectStep<?, ?>) at.step();
        List<String> names = step.getProjectKeys();
        Value[] values = new Value[names.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = Modulators.value(at.compiler(), Modulators.inTurn(step.getLocalChildren(), i), shape);
        }
        return mapOf(names, values, false);
    }

    private static Value select(Position at, Shape shape) throws Unsupported {
        SelectStep<?, ?> step = (SelectStep<?, ?>) at.step();
        List<String> names = step.getSelectKeys();
        Unsupported.unless(step.getPop() == Pop.last && step.getScopeKeys().size() == names.size());
        Value[] values = new Value[names.size()];
        for (int i = 0; i < values.length; i++) {
            Shape of = shape.fresh(labelled(shape, names.get(i)));
            values[i] = Modulators.value(at.compiler(), Modulators.inTurn(step.getLocalChildren(), i), of);
        }
        return mapOf(names, values, true);
    }

    private static Value mapOf(List<String> names, Value[] values, boolean needsAll) {
        return () -> {
            Map<String, Object> map = new LinkedHashMap<>(values.length, 1);
            for (int i = 0; i < values.length; i++) {
                Object value = values[i].get();
                if (value != null) {
                    map.put(names.get(i), value);
                } else if (needsAll) {
                    return null;
                }
            }
            return map;
        };
    }

    private static int selectOne(Position at, Shape shape) throws Unsupported {
        SelectOneStep<?, ?> step = (SelectOneStep<?, ?>) at.step();
        Unsupported.unless(step.getPop() == Pop.last);
        Slot slot = labelled(shape, step.getScopeKeys().iterator().next());
        if (step.getLocalChildren().isEmpty()) {
            shape.moveTo(shape.operator, slot);
        } else {
            shape.map(Modulators.value(at.compiler(), step.getLocalChildren().get(0), shape.fresh(slot)));
        }
        return 1;
    }

    private static Value constant(Position at, Shape shape) throws Unsupported {
        Object constant = Unsupported.unlessPresent(((ConstantStep<?, ?>) at.step()).getConstant());
        return () -> constant;
    }

    private static Value loops(Position at, Shape shape) throws Unsupported {
        // The step does not tell which loop it names, so there must be only one.
        int enclosing = 0;
        for (Step<?, ?> step = at.step();
                !(step instanceof EmptyStep);
                step = step.getTraversal().getParent().asStep()) {
            enclosing += step instanceof RepeatStep ? 1 : 0;
        }
        Unsupported.unless(enclosing == 1);
        Slot loops = Unsupported.unlessPresent(shape.loops);
        return () -> loops.value;
    }
}
