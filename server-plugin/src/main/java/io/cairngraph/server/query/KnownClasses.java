package io.cairngraph.server.query;

import io.cairngraph.CairnGraph;
import io.cairngraph.process.computer.CairnGraphComputer;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.CompareType;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies.GlobalCache;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.detached.DetachedFactory;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a request may name. TinkerPop hands such names to {@code Class.forName}, which runs the static
 * initializer of anything on the class path; here they are looked up among classes that the server has chosen itself.
 */
public final class KnownClasses {
    private static final String TINKERPOP = "org.apache.tinkerpop.";

    /** The settings of strategies that TinkerPop reads as the name of a class. */
    private static final Set<String> CLASS_SETTINGS =
            Set.of("graphComputer", "haltedTraverserFactory", "matchAlgorithm");

    /** Loaded when a request first names a class. */
    private static final class BySimpleName {
        static final Map<String, Class<?>> CLASSES = new HashMap<>();

        static {
            Stream.of(Graph.class, GraphComputer.class, CairnGraph.class, CairnGraphComputer.class)
                    .flatMap(host -> GlobalCache.getStrategies(host).toList().stream())
                    .forEach(strategy -> add(strategy.getClass()));
            Stream.of(
                            GraphComputer.class,
                            CairnGraphComputer.class,
                            DetachedFactory.class,
                            ReferenceFactory.class,
                            MatchStep.CountMatchAlgorithm.class,
                            MatchStep.GreedyMatchAlgorithm.class,
                            Object.class,
                            Collection.class,
                            Element.class,
                            Date.class,
                            Timestamp.class,
                            Instant.class,
                            LocalDate.class,
                            LocalTime.class,
                            LocalDateTime.class,
                            OffsetTime.class,
                            ZonedDateTime.class,
                            Period.class,
                            InetAddress.class)
                    .forEach(BySimpleName::add);
        }

        private static void add(Class<?> type) {
            CLASSES.put(simpleName(type.getName()), type);
        }
    }

    private KnownClasses() {}

    /** A strategy, a type of value or a choice of a strategy's, by its full name. Throws for any other name. */
    public static Class<?> named(String name) {
        String simpleName = simpleName(name);
        return Stream.<Optional<? extends Class<?>>>of(
                        Optional.ofNullable(BySimpleName.CLASSES.get(simpleName)),
                        GlobalCache.getRegisteredStrategyClass(simpleName),
                        CompareType.GlobalTypeCache.getRegisteredType(simpleName))
                .<Class<?>>flatMap(Optional::stream)
                .filter(type -> type.getName().equals(name) || isMisplacedStrategy(type, name))
                .findFirst()
                .orElseThrow(() -> unknown(name));
    }

    /** The drivers for other languages have some of TinkerPop's strategies in the wrong package. */
    private static boolean isMisplacedStrategy(Class<?> type, String name) {
        return TraversalStrategy.class.isAssignableFrom(type) && name.startsWith(TINKERPOP);
    }

    /**
     * Refuses a setting of a strategy or a vertex program by which TinkerPop would load a class or read from the server:
     * it keeps them in a {@code Configuration}, which expands {@code ${env:…}}, {@code ${file:…}} and {@code ${const:…}}.
     */
    public static void checkSetting(String key, @Nullable Object value) {
        if (value instanceof Bytecode.Binding<?> binding) {
            checkSetting(key, binding.value());
        } else if (value instanceof Collection<?> items) {
            items.forEach(item -> checkSetting(key, item));
        } else if (value instanceof String text && text.contains("${")) {
            throw RequestException.invalid("The setting " + key + " cannot hold \"${\".");
        } else if (CLASS_SETTINGS.contains(key) && !(value instanceof Class<?>)) {
            String name = String.valueOf(value);
            if (!named(name).getName().equals(name)) {
                throw unknown(name);
            }
        }
    }

    private static RequestException unknown(String name) {
        return RequestException.invalid("A request cannot name the class " + StringUtils.abbreviate(name, 200)
                + ": only strategies and the types of values.");
    }

    private static String simpleName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
