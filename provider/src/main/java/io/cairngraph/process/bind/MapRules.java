package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConstantStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ElementMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FormatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LabelStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyKeyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertyValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RangeLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.UnfoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.T;

/** Steps that move each row to something computed from it. */
final class MapRules {
    private static final Scope.Kind ANY = Scope.Kind.ANY;

    private static final Pattern VARIABLE = Pattern.compile("(?<!%)%\\{(.*?)}");

    private MapRules() {}

    static void register(Binder.Rules rules) {
        rules.add(IdStep.class, binder -> binder.project(new Expr.Token(T.id), ANY));
        rules.add(LabelStep.class, binder -> binder.project(new Expr.Token(T.label), ANY));
        rules.add(PropertyKeyStep.class, binder -> binder.project(new Expr.Token(T.key), ANY));
        rules.add(PropertyValueStep.class, binder -> binder.project(new Expr.Token(T.value), ANY));
        rules.add(CountLocalStep.class, binder -> binder.project(new Expr.Size(), ANY));
        rules.add(SackStep.class, binder -> binder.binding.hasSack() && binder.project(new Expr.Sack(), ANY));
        rules.add(UnfoldStep.class, MapRules::unfold);
        rules.put(ConstantStep.class, MapRules::constant);
        rules.put(ElementMapStep.class, MapRules::elementMap);
        rules.put(PropertyMapStep.class, MapRules::valueMap);
        rules.put(ProjectStep.class, MapRules::project);
        rules.put(SelectStep.class, MapRules::select);
        rules.put(SelectOneStep.class, MapRules::selectOne);
        rules.put(PathStep.class, MapRules::path);
        rules.put(MathStep.class, MapRules::math);
        rules.put(FormatStep.class, MapRules::format);
        rules.put(OrderLocalStep.class, MapRules::order);
        rules.put(LoopsStep.class, MapRules::loops);
        rules.put(SackValueStep.class, MapRules::updateSack);
        rules.put(TraversalMapStep.class, MapRules::map);
    }

    private static boolean unfold(Binder binder) {
        binder.binding.sorted = true;
        return binder.move(new Node.Unnest(Node.Unnest.Kind.ITEMS, List.of()), ANY);
    }

    private static boolean constant(ConstantStep<?, ?> step, Binder binder) {
        return binder.project(new Expr.Constant(binder.binding.parameter(step.getConstant())), ANY);
    }

    private static boolean elementMap(ElementMapStep<?, ?> step, Binder binder) {
        return propertyMap(step, binder, Expr.PropertyMap.Form.ELEMENT_MAP, step.getPropertyKeys(), WithOptions.all);
    }

    private static boolean valueMap(PropertyMapStep<?, ?> step, Binder binder) {
        List<? extends Traversal.Admin<?, ?>> by = step.getLocalChildren();
        boolean unfolds = by.size() == 1
                && (binder.scope.kind() == Scope.Kind.VERTEX
                        || !binder.scope.kind().isElement())
                && by.get(0).getSteps().size() == 1
                && by.get(0).getStartStep().getClass() == UnfoldStep.class;
        return step.getReturnType() == PropertyType.VALUE
                && (by.isEmpty() || unfolds)
                && propertyMap(
                        step,
                        binder,
                        unfolds ? Expr.PropertyMap.Form.FIRST_VALUES : Expr.PropertyMap.Form.VALUE_LISTS,
                        step.getPropertyKeys(),
                        step.getIncludedTokens());
    }

    private static boolean propertyMap(
            Step<?, ?> step, Binder binder, Expr.PropertyMap.Form form, String[] keys, int tokens) {
        List<String> names = GraphRules.names(keys);
        Expr ofOthers = binder.scope.kind().isElement() ? null : FunctionRules.function(step, binder);
        return names != null && binder.project(new Expr.PropertyMap(form, names, tokens, ofOthers), ANY);
    }

    private static boolean project(ProjectStep<?, ?> step, Binder binder) {
        List<Expr> values = new ArrayList<>();
        for (int i = 0; i < step.getProjectKeys().size(); i++) {
            Expr value = Modulators.value(binder, Modulators.inTurn(step.getLocalChildren(), i), binder.scope);
            if (value == null) {
                return false;
            }
            values.add(value);
        }
        return binder.project(new Expr.MapOf(new ArrayList<>(step.getProjectKeys()), values, false), ANY);
    }

    private static boolean select(SelectStep<?, ?> step, Binder binder) {
        List<String> names = new ArrayList<>(step.getSelectKeys());
        List<Expr> values = new ArrayList<>();
        boolean onlyLabels = true;
        for (String name : names) {
            binder.binding.selectsSideEffect |= name != null && binder.binding.isSideEffect(name);
            Expr value = name == null || step.getPop() == null
                    ? null
                    : Modulators.on(
                            binder,
                            Modulators.named(binder, step.getPop(), name),
                            Modulators.inTurn(step.getLocalChildren(), values.size()),
                            false);
            if (value == null) {
                return false;
            }
            values.add(value);
            onlyLabels &= value instanceof Expr.Label;
        }
        return step.getScopeKeys().size() == names.size()
                && binder.project(new Expr.MapOf(names, values, true), onlyLabels ? Scope.Kind.BINDINGS : ANY);
    }

    private static boolean selectOne(SelectOneStep<?, ?> step, Binder binder) {
        String name = step.getScopeKeys().iterator().next();
        binder.binding.selectsSideEffect |= name != null && binder.binding.isSideEffect(name);
        Expr value = name == null || step.getPop() == null
                ? null
                : Modulators.on(
                        binder,
                        Modulators.named(binder, step.getPop(), name),
                        Modulators.inTurn(step.getLocalChildren(), 0),
                        true);
        return binder.project(value, Modulators.kindOf(binder, value));
    }

    private static boolean path(PathStep<?> step, Binder binder) {
        binder.binding.usePaths();
        List<Expr> modulators = Modulators.ofObjects(binder, step.getLocalChildren());
        return modulators != null
                && binder.project(new Expr.PathOf(step.getFromLabel(), step.getToLabel(), modulators), ANY);
    }

    private static boolean math(MathStep<?> step, Binder binder) {
        List<String> variables = List.copyOf(
                ((MathStep.TinkerExpression) Objects.requireNonNull(Steps.field(step, "expression"))).getVariables());
        List<Expr> values = new ArrayList<>();
        for (String variable : variables) {
            Traversal.Admin<?, ?> by = Modulators.inTurn(step.getLocalChildren(), values.size());
            Expr named = Modulators.named(binder, Pop.last, variable);
            Expr value = variable.equals("_")
                    ? Modulators.value(binder, by, binder.scope)
                    : Modulators.on(
                            binder, named.isTotal() ? named : new Expr.Required(variable, named, true), by, false);
            if (value == null) {
                return false;
            }
            values.add(value);
        }
        String text = (String) Objects.requireNonNull(Steps.field(step, "equation"));
        return binder.project(new Expr.Equation(text, variables, values), ANY);
    }

    private static boolean format(FormatStep<?> step, Binder binder) {
        String format = (String) Objects.requireNonNull(Steps.field(step, "format"));
        List<String> texts = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        int end = 0;
        int turn = 0;
        for (Matcher variable = VARIABLE.matcher(format); variable.find(); end = variable.end()) {
            String name = variable.group(1);
            binder.binding.selectsSideEffect |= binder.binding.isSideEffect(name);
            texts.add(format.substring(end, variable.start()));
            values.add(
                    name.equals("_")
                            ? Modulators.value(binder, Modulators.inTurn(step.getLocalChildren(), turn++), binder.scope)
                            : new Expr.PropertyOr(name, Modulators.named(binder, Pop.last, name)));
        }
        texts.add(format.substring(end));
        return !values.contains(null) && binder.project(new Expr.Format(texts, values), ANY);
    }

    private static boolean order(OrderLocalStep<?, ?> step, Binder binder) {
        List<SortKey> keys = StreamRules.sortKeys(step, by -> Modulators.ofObject(binder, by, ANY));
        // The bounds of range(local) are known only here, since TinkerPop's own step runs it.
        long limit = step.getNextStep() instanceof RangeLocalStep<?> range
                        && range.getHighRange() > 0
                        && step.getLabels().isEmpty()
                        && !binder.binding.keepsPaths()
                ? range.getHighRange()
                : Demand.ANY_NUMBER;
        return keys != null && binder.project(new Expr.Sorted(keys, limit), ANY);
    }

    private static boolean loops(LoopsStep<?> step, Binder binder) {
        Object name = Steps.field(step, "loopName");
        List<RepeatStep<?>> loops = binder.scope.loops();
        int depth = loops.size() - 1;
        while (depth >= 0 && name != null && !name.equals(loops.get(depth).getLoopName())) {
            depth--;
        }
        return depth >= 0 && !binder.scope.reduced() && binder.project(new Expr.Loops(depth), ANY);
    }

    private static boolean updateSack(SackValueStep<?, ?, ?> step, Binder binder) {
        Object function = step.getSackFunction();
        if (!(function instanceof Operator operator) || operator == Operator.addAll || !binder.binding.hasSack()) {
            return false;
        }
        Expr operand = Modulators.value(binder, Modulators.inTurn(step.getLocalChildren(), 0), binder.scope);
        return operand != null && binder.add(new Node.UpdateSack(operator, operand));
    }

    private static boolean map(TraversalMapStep<?, ?> step, Binder binder) {
        Expr value = Modulators.value(binder, step.getLocalChildren().get(0), binder.scope);
        return binder.project(value, Modulators.kindOf(binder, value));
    }
}
