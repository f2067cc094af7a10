package io.cairngraph.process.expr;

import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.logical.StepFunction;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** Builds the {@link Value} of an expression. */
public final class Expressions {
    private Expressions() {}

    public static Value of(Expr expr, Layout layout) {
        Run run = layout.run;
        Slot slot = slotOf(expr, layout);
        if (slot != null) {
            return () -> slot.object(run);
        }
        Slot current = layout.current;
        if (expr instanceof Expr.Property property) {
            return Reads.only(run, current, property.key(), property.first());
        }
        if (expr instanceof Expr.Token token) {
            return Reads.token(run, current, token.token());
        }
        if (expr instanceof Expr.First first) {
            return first(first.child(), layout);
        }
        if (expr instanceof Expr.MapOf map) {
            return mapOf(
                    map.names(),
                    all(map.values(), layout),
                    map.needsAll(),
                    () -> new LinkedHashMap<>(map.names().size(), 1));
        }
        if (expr instanceof Expr.Bindings map) {
            return mapOf(map.names(), all(map.values(), layout), false, HashMap::new);
        }
        if (expr instanceof Expr.On on) {
            return on(on, layout);
        }
        if (expr instanceof Expr.PropertyMap map) {
            return PropertyMaps.of(layout, map);
        }
        if (expr instanceof Expr.PathOf path) {
            return new PathValue(path, layout);
        }
        if (expr instanceof Expr.Sorted sorted) {
            return new SortedItems(sorted, layout);
        }
        if (expr instanceof Expr.Equation equation) {
            return Equations.of(equation, all(equation.values(), layout));
        }
        if (expr instanceof Expr.Format format) {
            return format(format, layout);
        }
        if (expr instanceof Expr.PropertyOr either) {
            return propertyOr(either, layout);
        }
        if (expr instanceof Expr.Function function) {
            return function(function, layout);
        }
        if (expr instanceof Expr.End end) {
            Slot edge = new Slot(Slot.Kind.EDGE);
            return () -> {
                edge.assign(current, run);
                return run.vertex(edge.end(end.direction()));
            };
        }
        if (expr instanceof Expr.ColumnOf column) {
            return () -> column.column().apply(current.object(run));
        }
        return expr instanceof Expr.Size ? () -> sizeOf(current.object(run)) : named(expr, layout);
    }

    /** The slot that holds an expression's value already; null if it must be computed. */
    public static @Nullable Slot slotOf(Expr expr, Layout layout) {
        if (expr instanceof Expr.Current) {
            return layout.current;
        }
        if (expr instanceof Expr.Label label) {
            Slot slot = layout.slotOf(label.name());
            return slot != null ? slot : Slot.of(Value.NONE);
        }
        if (expr instanceof Expr.Constant constant) {
            return Slot.of(layout.run.parameter(constant.parameter()));
        }
        if (expr instanceof Expr.Entry entry && layout.current.kind != Slot.Kind.VALUE) {
            return slotOf(entry.otherwise(), layout);
        }
        return expr instanceof Expr.Loops loops
                ? layout.rounds(loops.depth())
                : expr instanceof Expr.Sack ? layout.sack : null;
    }

    public static Value[] all(List<Expr> exprs, Layout layout) {
        Value[] values = new Value[exprs.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = of(exprs.get(i), layout);
        }
        return values;
    }

    private static Value named(Expr expr, Layout layout) {
        Run run = layout.run;
        if (expr instanceof Expr.SideEffect effect) {
            return () -> run.sideEffects.get().get(effect.name());
        }
        if (expr instanceof Expr.PathLabel label) {
            Supplier<Trail> trail = layout.trailValue();
            return () -> trail.get().labelled(label.pop(), label.name(), run);
        }
        if (expr instanceof Expr.Entry entry) {
            Slot current = layout.current;
            Value otherwise = of(entry.otherwise(), layout);
            return () -> {
                Object found = current.value instanceof Map<?, ?> map ? map.get(entry.key()) : null;
                return found != null || (current.value instanceof Map<?, ?> map && map.containsKey(entry.key()))
                        ? found
                        : otherwise.get();
            };
        }
        Expr.Required required = (Expr.Required) expr;
        Value value = of(required.value(), layout);
        return () -> {
            Object found = value.get();
            if (found == Value.NONE && !required.orNull()) {
                throw new IllegalArgumentException(
                        "Neither the map, sideEffects, nor path has a " + required.name() + "-key");
            }
            return found == Value.NONE ? null : found;
        };
    }

    private static Value first(Plan plan, Layout layout) {
        int last = plan.size() - 1;
        if (plan.at(last) instanceof Node.Aggregate count && count.reducer() == Reducer.Simple.COUNT) {
            Value degree = layout.run.isWatched() ? null : degree(plan.nodes().subList(0, last), layout);
            if (degree != null) {
                return degree;
            }
            Layout counted = layout.subquery().append(new Plan(plan.nodes().subList(0, last)));
            Operator rows = counted.operator;
            return () -> {
                rows.reset();
                return rows.count(counted.bulk);
            };
        }
        Layout child = layout.subquery().append(plan);
        Operator rows = child.operator;
        return () -> {
            rows.reset();
            return rows.next() ? child.current.object(child.run) : Value.NONE;
        };
    }

    /** The count of a lone hop from a vertex, which needs no operators. Null for other nodes. */
    private static @Nullable Value degree(List<Node> nodes, Layout layout) {
        Node.Expand hop = null;
        for (Node node : nodes) {
            if (hop == null
                    && node instanceof Node.Expand first
                    && first.lookup().filter().isEmpty()) {
                hop = first;
            } else if (!(node instanceof Node.Retain)) {
                return null;
            }
        }
        Slot from = layout.current;
        if (hop == null || from.kind != Slot.Kind.VERTEX) {
            return null;
        }
        Run run = layout.run;
        Hop along = new Hop(hop.direction(), hop.labels().toArray(new String[0]));
        EdgeCursor cursor = new EdgeCursor(run, false);
        return () -> {
            run.tick();
            return cursor.count(from.vertex, along);
        };
    }

    private static Value on(Expr.On on, Layout layout) {
        Slot known = slotOf(on.subject(), layout);
        if (known != null && known.kind != Slot.Kind.VALUE) {
            return of(on.modulator(), layout.fresh(known));
        }
        Value subject = of(on.subject(), layout);
        Slot object = new Slot(Slot.Kind.VALUE);
        Value modulator = of(on.modulator(), layout.fresh(object));
        return () -> {
            Object found = subject.get();
            object.value = found;
            return found == Value.NONE || (found == null && on.keepsNull()) ? found : modulator.get();
        };
    }

    private static Value function(Expr.Function function, Layout layout) {
        Value subject = of(function.subject(), layout);
        List<Supplier<@Nullable Object>> operands = new ArrayList<>(0);
        function.operands().forEach(operand -> operands.add(of(operand, layout)::get));
        UnaryOperator<@Nullable Object> step =
                layout.run.parameter(function.parameter(), StepFunction.class).with(operands, Value.NONE);
        return () -> {
            Object object = subject.get();
            return object == Value.NONE ? object : step.apply(object);
        };
    }

    private static Value mapOf(
            List<String> names, Value[] values, boolean needsAll, Supplier<Map<String, @Nullable Object>> maps) {
        return () -> {
            Map<String, @Nullable Object> map = maps.get();
            for (int i = 0; i < values.length; i++) {
                Object value = values[i].get();
                if (value != Value.NONE) {
                    map.put(names.get(i), value);
                } else if (needsAll) {
                    return Value.NONE;
                }
            }
            return map;
        };
    }

    private static long sizeOf(@Nullable Object item) {
        if (item instanceof Collection<?> items) {
            return items.size();
        }
        if (item instanceof Map<?, ?> map) {
            return map.size();
        }
        return item instanceof Path path ? path.size() : IteratorUtils.count(IteratorUtils.asIterator(item));
    }

    private static Value format(Expr.Format format, Layout layout) {
        Value[] values = all(format.values(), layout);
        return () -> {
            StringBuilder text = new StringBuilder(format.texts().get(0));
            for (int i = 0; i < values.length; i++) {
                Object value = values[i].get();
                if (value == null || value == Value.NONE) {
                    return Value.NONE;
                }
                text.append(value).append(format.texts().get(i + 1));
            }
            return text.toString();
        };
    }

    private static Value propertyOr(Expr.PropertyOr either, Layout layout) {
        Slot current = layout.current;
        Value property = Reads.only(layout.run, current, either.key(), false);
        Value otherwise = of(either.otherwise(), layout);
        return () -> {
            Object found =
                    current.kind != Slot.Kind.VALUE || current.value instanceof Element ? property.get() : Value.NONE;
            return found == Value.NONE ? otherwise.get() : found == null ? "null" : found;
        };
    }
}
