package io.cairngraph.server.query;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ConnectedComponent;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.PageRank;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.PeerPressure;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.ShortestPath;
import org.apache.tinkerpop.gremlin.process.traversal.DT;
import org.apache.tinkerpop.gremlin.process.traversal.GType;
import org.apache.tinkerpop.gremlin.process.traversal.IO;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Pick;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.SackFunctions;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.jspecify.annotations.Nullable;

/** The constants and types that a script can name. All are listed here: no name is ever turned into a class. */
final class Names {
    /** A name before a dot, such as {@code T}, {@code P} or {@code __}. */
    record Type(String name) {}

    /** Their constants need no qualifier. Where two have the same name, the first counts. */
    private static final List<Class<?>> IMPORTED = List.of(
            T.class,
            Order.class,
            Scope.class,
            Column.class,
            Operator.class,
            Pick.class,
            Pop.class,
            Direction.class,
            Merge.class,
            VertexProperty.Cardinality.class,
            DT.class,
            SackFunctions.Barrier.class,
            GType.class);

    private static final List<Class<?>> QUALIFIED = List.of(
            WithOptions.class,
            IO.class,
            PageRank.class,
            PeerPressure.class,
            ShortestPath.class,
            ConnectedComponent.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class);

    /** Those that only have functions, or other types, after their dot. */
    private static final List<String> OTHER_TYPES = List.of(
            "__",
            "P",
            "TextP",
            "Text",
            "UUID",
            "System",
            "Arrays",
            "VertexProperty",
            "SackFunctions",
            "TraversalOptionParent");

    private static final Map<String, Map<String, Object>> MEMBERS = new HashMap<>();
    private static final Map<String, Object> BARE = new HashMap<>();

    static {
        IMPORTED.forEach(type -> add(type).forEach(BARE::putIfAbsent));
        QUALIFIED.forEach(Names::add);
        Map<String, Object> oldOrders = Map.of("incr", OldGremlin.OldOrder.INCR, "decr", OldGremlin.OldOrder.DECR);
        members("Order").putAll(oldOrders);
        BARE.putAll(oldOrders);
        OTHER_TYPES.forEach(Names::members);
        members("VertexProperty").put("Cardinality", new Type("Cardinality"));
        members("SackFunctions").put("Barrier", new Type("Barrier"));
        members("TraversalOptionParent").put("Pick", new Type("Pick"));
        MEMBERS.keySet().forEach(name -> BARE.put(name, new Type(name)));
        BARE.putAll(Map.of("true", true, "false", false, "NaN", Double.NaN, "Infinity", Double.POSITIVE_INFINITY));
    }

    private Names() {}

    private static Map<String, Object> members(String type) {
        return MEMBERS.computeIfAbsent(type, name -> new HashMap<>());
    }

    private static Map<String, Object> add(Class<?> type) {
        Map<String, Object> members = members(type.getSimpleName());
        for (Field field : type.getFields()) {
            if (Modifier.isStatic(field.getModifiers()) && field.getType() != Class.class) {
                try {
                    members.put(field.getName(), field.get(null));
                } catch (IllegalAccessException e) {
                    throw new LinkageError("The field is public", e);
                }
            }
        }
        return members;
    }

    /** A constant, a type or a strategy; null if there is none. */
    static @Nullable Object find(String name) {
        Object constant = BARE.get(name);
        return constant != null ? constant : StrategySpec.named(name).orElse(null);
    }

    static @Nullable Object find(Type type, String member) {
        return type.name().equals("GType")
                ? valueType(member)
                : MEMBERS.getOrDefault(type.name(), Map.of()).get(member);
    }

    /** A {@code GType}, which TinkerPop's grammar takes in either case. */
    static @Nullable Object valueType(String name) {
        return MEMBERS.getOrDefault("GType", Map.of()).get(name.toUpperCase(Locale.ROOT));
    }

    static Set<String> all() {
        return new HashSet<>(BARE.keySet());
    }

    static Set<String> all(Type type) {
        return MEMBERS.getOrDefault(type.name(), Map.of()).keySet();
    }
}
