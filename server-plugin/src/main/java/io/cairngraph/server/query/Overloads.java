package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Mistake;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValue;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * The methods of one of TinkerPop's classes that a query may call, chosen by their arguments. TinkerPop's own translator
 * takes the first that fits in whatever order reflection lists them, and cannot say what would have fitted.
 */
final class Overloads {
    static final Overloads STEPS = new Overloads(
            GraphTraversal.class,
            method -> method.getReturnType() == GraphTraversal.class
                    && !method.getName().equals("iterate"));
    static final Overloads STARTS =
            new Overloads(GraphTraversalSource.class, method -> method.getReturnType() == GraphTraversal.class);
    static final Overloads SETTINGS = new Overloads(
            GraphTraversalSource.class,
            method -> method.getReturnType() == GraphTraversalSource.class
                    && method.getName().startsWith("with"));
    static final Overloads PREDICATES = new Overloads(
            TextP.class,
            method -> Modifier.isStatic(method.getModifiers())
                    && !method.getName().equals("test"));

    private static final Object UNFIT = new Object();

    private record Overload(Method method, List<Class<?>> types, boolean variadic) {
        /** Higher for narrower parameters: {@code by(Order)} goes before {@code by(Comparator)}. */
        int precision() {
            int precision = variadic ? 0 : 100;
            for (Class<?> type : types) {
                precision += type == Object.class || type == Object[].class ? 0 : isFunction(type) ? 1 : 2;
            }
            return precision;
        }

        /** What the method is invoked with, or null if the arguments do not fit. */
        @Nullable
        Object @Nullable [] fit(List<@Nullable Object> arguments) {
            int fixed = types.size() - (variadic ? 1 : 0);
            if (variadic ? arguments.size() < fixed : arguments.size() != fixed) {
                return null;
            }
            @Nullable Object[] fitted = new Object[types.size()];
            Class<?> restType = variadic ? types.get(fixed).getComponentType() : Object.class;
            if (variadic) {
                fitted[fixed] = Array.newInstance(restType, arguments.size() - fixed);
            }
            for (int i = 0; i < arguments.size(); i++) {
                Object argument = convert(arguments.get(i), i < fixed ? types.get(i) : restType);
                if (UNFIT.equals(argument)) {
                    return null;
                } else if (i < fixed) {
                    fitted[i] = argument;
                } else {
                    Array.set(fitted[fixed], i - fixed, argument);
                }
            }
            return fitted;
        }
    }

    private final Map<String, List<Overload>> byName = new HashMap<>();

    private Overloads(Class<?> owner, Predicate<Method> callable) {
        for (Method method : owner.getMethods()) {
            List<Class<?>> types = List.of(method.getParameterTypes());
            if (callable.test(method) && !types.contains(GValue.class) && !types.contains(GValue[].class)) {
                byName.computeIfAbsent(method.getName(), name -> new ArrayList<>())
                        .add(new Overload(method, types, method.isVarArgs()));
            }
        }
        Comparator<Overload> order = Comparator.comparingInt(Overload::precision)
                .reversed()
                .thenComparing(overload -> overload.types().toString());
        byName.values().forEach(overloads -> overloads.sort(order));
    }

    Set<String> names() {
        return byName.keySet();
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    /**
     * Calls the narrowest method that fits.
     *
     * @param receiver null for a static method
     * @throws InvocationTargetException if TinkerPop refuses
     */
    Object call(@Nullable Object receiver, Step step) throws InvocationTargetException {
        List<Overload> overloads = byName.get(step.name());
        if (overloads == null) {
            throw step.mistake(Vocabulary.noSuchStep(step.name(), names()));
        }
        for (Overload overload : overloads) {
            @Nullable Object[] arguments = overload.fit(step.arguments());
            if (arguments != null) {
                try {
                    return overload.method().invoke(receiver, arguments);
                } catch (IllegalAccessException e) {
                    throw new LinkageError("The method is public", e);
                }
            }
        }
        throw misfit(step, overloads);
    }

    private static @Nullable Object convert(@Nullable Object value, Class<?> type) {
        if (value == null) {
            return type == Object.class || type == String.class || type == Map.class ? null : UNFIT;
        } else if (!type.isPrimitive()) {
            return type.isInstance(value) ? value : UNFIT;
        } else if (type == boolean.class) {
            return value instanceof Boolean ? value : UNFIT;
        } else if (type == double.class) {
            return value instanceof Number number ? (Object) number.doubleValue() : UNFIT;
        }
        Long whole = whole(value);
        if (whole == null || type == long.class) {
            return whole == null ? UNFIT : whole;
        }
        return whole == whole.intValue() ? (Object) whole.intValue() : UNFIT;
    }

    /** The value as a long, if it is of an integer type and fits. */
    static @Nullable Long whole(@Nullable Object value) {
        boolean whole = value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte
                || (value instanceof BigInteger big && big.bitLength() < Long.SIZE);
        return whole && value instanceof Number number ? number.longValue() : null;
    }

    private static Mistake misfit(Step step, List<Overload> overloads) {
        String given =
                step.arguments().stream().limit(8).map(Overloads::describeValue).collect(Collectors.joining(", "));
        String forms = overloads.stream()
                .sorted(Comparator.comparingInt(overload -> overload.types().size()))
                .map(overload -> overload.types().stream()
                        .map(Overloads::describe)
                        .collect(Collectors.joining(", ", step.name() + "(", ")")))
                .filter(form -> !form.contains("lambda"))
                .distinct()
                .collect(Collectors.joining(", "));
        return step.mistake("%s() does not take (%s). Write %s%s."
                .formatted(step.name(), given, forms.contains("), ") ? "one of " : "", forms));
    }

    private static boolean isFunction(Class<?> type) {
        return type == Comparator.class || type.getPackageName().equals("java.util.function");
    }

    /** A type in the words of a message. */
    static String describe(Class<?> type) {
        if (type.isArray()) {
            return describe(type.getComponentType()) + "...";
        }
        return switch (type.getSimpleName()) {
            case "int", "long" -> "integer";
            case "double", "Number" -> "number";
            case "Object" -> "value";
            case "P" -> "predicate";
            case "Collection" -> "list";
            case "Comparator" -> "Order";
            case "BiFunction", "BinaryOperator" -> "Operator";
            case "String", "Map", "Traversal", "Vertex" -> type.getSimpleName().toLowerCase(Locale.ROOT);
            default -> isFunction(type) ? "lambda" : type.getSimpleName();
        };
    }

    /** The kind of a value in the words of a message, which never shows the value itself. */
    static String describeValue(@Nullable Object value) {
        if (value == null) {
            return "null";
        } else if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass().getSimpleName();
        } else if (value instanceof Draft) {
            return "traversal";
        } else if (whole(value) != null) {
            return "integer";
        }
        return describe(Stream.<Class<?>>of(
                        Number.class,
                        Traversal.class,
                        P.class,
                        Set.class,
                        Collection.class,
                        Map.class,
                        Vertex.class,
                        Edge.class,
                        Property.class)
                .filter(type -> type.isInstance(value))
                .findFirst()
                .orElse(value.getClass()));
    }
}
