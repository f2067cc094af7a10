package io.cairngraph.process;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.tinkerpop.gremlin.jsr223.JavaTranslator;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.GType;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/**
 * A traversal as data, so that it can be run on any graph, printed, varied and shrunk.
 *
 * @param source what is called on {@code g} before the first step; empty for a child
 */
record Gremlin(List<Call> source, List<Call> steps) {
    /** A step or a modulator. An argument is a value, a child {@link Gremlin}, a {@link Test} or a {@link Made}. */
    record Call(String name, List<Object> arguments) {
        private static final Set<String> MODULATORS =
                Set.of("as", "by", "times", "until", "emit", "option", "from", "to", "with");

        static Call of(String name, Object... arguments) {
            return new Call(name, Arrays.asList(arguments));
        }

        boolean isModulator() {
            return MODULATORS.contains(name);
        }

        Call with(int index, Object argument) {
            return new Call(name, replaced(arguments, index, index + 1, Collections.singletonList(argument)));
        }

        @Override
        public String toString() {
            return name + "(" + literals(arguments) + ")";
        }
    }

    /** A predicate, by the name of its factory. TinkerPop changes predicates in place, so each run makes its own. */
    record Test(String name, List<Object> operands) {
        static Test of(String name, Object... operands) {
            return new Test(name, Arrays.asList(operands));
        }

        @SuppressWarnings("unchecked") // A predicate on texts throws for anything else, as it would for a user.
        P<Object> make() {
            Object first = operands.isEmpty() ? "" : operands.get(0);
            return (P<Object>)
                    switch (name) {
                        case "and" -> ((Test) first).make().and(((Test) operands.get(1)).make());
                        case "or" -> ((Test) first).make().or(((Test) operands.get(1)).make());
                        case "not" -> P.not(((Test) first).make());
                        case "within" -> P.within(new ArrayList<>(operands));
                        case "without" -> P.without(new ArrayList<>(operands));
                        case "between" -> P.between(first, operands.get(1));
                        case "inside" -> P.inside(first, operands.get(1));
                        case "outside" -> P.outside(first, operands.get(1));
                        case "typeOf" -> P.typeOf((GType) first);
                        case "regex" -> TextP.regex((String) first);
                        case "notRegex" -> TextP.notRegex((String) first);
                        case "eq", "neq", "lt", "lte", "gt", "gte" -> new P<>(Compare.valueOf(name), first);
                        default -> new TextP(Text.valueOf(name), (String) first);
                    };
        }

        @Override
        public String toString() {
            return name.equals("and") || name.equals("or")
                    ? operands.get(0) + "." + name + "(" + operands.get(1) + ")"
                    : (name.equals("not") ? "P." : "") + name + "(" + literals(operands) + ")";
        }
    }

    /** An argument that has no literal, or that must be new for each run. */
    record Made(String text, Supplier<Object> maker) {
        @Override
        public String toString() {
            return text;
        }
    }

    static Gremlin of(Call... steps) {
        return new Gremlin(List.of(), List.of(steps));
    }

    Gremlin then(String name, Object... arguments) {
        return replace(steps.size(), steps.size(), List.of(Call.of(name, arguments)));
    }

    Gremlin replace(int from, int to, List<Call> others) {
        return new Gremlin(source, replaced(steps, from, to, others));
    }

    Gremlin withOption(String name, Object value) {
        return new Gremlin(replaced(source, 0, 0, List.of(Call.of("with", name, value))), steps);
    }

    static <E> List<E> replaced(List<E> list, int from, int to, List<? extends E> others) {
        List<E> changed = new ArrayList<>(list.subList(0, from));
        changed.addAll(others);
        changed.addAll(list.subList(to, list.size()));
        return changed;
    }

    /** The steps of all children, at any depth. */
    Stream<Call> nestedSteps() {
        return allSteps().skip(steps.size());
    }

    /** Its own steps first. */
    Stream<Call> allSteps() {
        List<Call> all = new ArrayList<>(steps);
        for (int i = 0; i < all.size(); i++) {
            for (Object argument : all.get(i).arguments()) {
                if (argument instanceof Gremlin child) {
                    all.addAll(child.steps);
                }
            }
        }
        return all.stream();
    }

    boolean hasStep(Predicate<Call> test) {
        for (Call step : steps) {
            if (test.test(step)) {
                return true;
            }
            for (Object argument : step.arguments()) {
                if (argument instanceof Gremlin child && child.hasStep(test)) {
                    return true;
                }
            }
        }
        return false;
    }

    Set<String> stepNames() {
        return allSteps().map(Call::name).collect(Collectors.toSet());
    }

    /** Made as the server makes a driver's traversal. */
    Traversal.Admin<?, ?> on(GraphTraversalSource g) {
        return JavaTranslator.<GraphTraversalSource, Traversal.Admin<?, ?>>of(g).translate(bytecode());
    }

    private Bytecode bytecode() {
        Bytecode bytecode = new Bytecode();
        source.forEach(call -> bytecode.addSource(call.name(), made(call)));
        steps.forEach(call -> bytecode.addStep(call.name(), made(call)));
        return bytecode;
    }

    private static Object[] made(Call call) {
        Object[] arguments = call.arguments().toArray();
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            arguments[i] = argument instanceof Gremlin child
                    ? child.bytecode()
                    : argument instanceof Test test
                            ? test.make()
                            : argument instanceof Made made ? made.maker().get() : argument;
        }
        return arguments;
    }

    String text() {
        return Stream.concat(source.stream(), steps.stream())
                .map(Call::toString)
                .collect(Collectors.joining(".", "g.", ""));
    }

    /** As a child. */
    @Override
    public String toString() {
        return "__" + text().substring(1);
    }

    private static String literals(Collection<?> values) {
        return values.stream().map(Gremlin::literal).collect(Collectors.joining(", "));
    }

    private static String literal(Object value) {
        if (value instanceof String text) {
            return "'" + StringEscapeUtils.escapeJava(text) + "'";
        } else if (value instanceof Collection<?> items) {
            return value instanceof Set ? "{" + literals(items) + "}" : "[" + literals(items) + "]";
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> "(" + literal(entry.getKey()) + "): " + literal(entry.getValue()))
                    .collect(Collectors.joining(", ", "[", map.isEmpty() ? ":]" : "]"));
        } else if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass().getSimpleName() + "." + constant.name();
        } else if (value instanceof OffsetDateTime || value instanceof UUID) {
            return (value instanceof UUID ? "UUID('" : "datetime('") + value + "')";
        } else if (value instanceof Number number && !(value instanceof Integer)) {
            return value
                    + (value instanceof BigDecimal
                            ? "M"
                            : value instanceof BigInteger
                                    ? "N"
                                    : Double.isFinite(number.doubleValue())
                                            ? value.getClass().getSimpleName().substring(0, 1)
                                            : "");
        }
        return String.valueOf(value);
    }
}
