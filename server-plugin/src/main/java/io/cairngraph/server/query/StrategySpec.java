package io.cairngraph.server.query;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.AdjacentToIncidentStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.ByModulatorOptimizationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.CountStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.EarlyLimitStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.FilterRankingStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.IdentityRemovalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.IncidentToAdjacentStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.InlineFilterStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.LazyBarrierStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.MatchPredicateStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.OrderLimitStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.PathProcessorStrategy;
import org.apache.tinkerpop.gremlin.util.GremlinDisabledListDelimiterHandler;
import org.jspecify.annotations.Nullable;

/** A traversal strategy as it was written: its class, and settings that may hold drafts. */
record StrategySpec(Class<?> type, Map<String, @Nullable Object> settings) {
    /** The methods of the strategies' builders. Most have the name of their setting. */
    static final Set<String> METHODS = Set.of(
            ("instance build create with vertices edges vertexProperties checkAdjacentVertices partitionKey writePartition"
                            + " readPartitions addReadPartition includeMetaProperties seed idPropertyKey throwException"
                            + " logWarning reservedKeys productiveKeys")
                    .split(" "));

    /** A strategy that TinkerPop has registered, or one of its optimisers, which scripts name to turn them off. */
    static Optional<StrategySpec> named(String name) {
        if (!name.endsWith("Strategy")) {
            return Optional.empty();
        }
        Optional<Class<?>> registered =
                TraversalStrategies.GlobalCache.getRegisteredStrategyClass(name).map(type -> type);
        return registered
                .or(() -> Stream.<Class<?>>of(
                                AdjacentToIncidentStrategy.class,
                                ByModulatorOptimizationStrategy.class,
                                CountStrategy.class,
                                EarlyLimitStrategy.class,
                                FilterRankingStrategy.class,
                                IdentityRemovalStrategy.class,
                                IncidentToAdjacentStrategy.class,
                                InlineFilterStrategy.class,
                                LazyBarrierStrategy.class,
                                MatchPredicateStrategy.class,
                                OrderLimitStrategy.class,
                                PathProcessorStrategy.class)
                        .filter(type -> type.getSimpleName().equals(name))
                        .findFirst())
                .map(type -> new StrategySpec(type, Map.of()));
    }

    StrategySpec with(Map<?, ?> more) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(settings);
        more.forEach((key, value) -> all.put(String.valueOf(key), value));
        return new StrategySpec(type, all);
    }

    /** Follows {@code instance()}, {@code build()}, a builder's method or {@code create()}. */
    StrategySpec call(Step step) {
        String name = step.name();
        List<@Nullable Object> arguments = step.arguments();
        if (step.is("instance", 0) || step.is("build", 0) || step.is("create", 0)) {
            return this;
        } else if (name.equals("with") && type == OptionsStrategy.class && !arguments.isEmpty()) {
            return with(String.valueOf(step.argument(0)), arguments.size() == 1 ? true : step.argument(1));
        } else if (!builderHas(name.equals("addReadPartition") ? "readPartitions" : name)) {
            throw step.mistake(type.getSimpleName() + " has no setting " + name + ".");
        }
        return switch (name) {
            case "readPartitions", "addReadPartition" -> adding("readPartitions", arguments);
            case "productiveKeys" -> adding(name, arguments);
            case "reservedKeys" -> adding("keys", arguments);
            default -> with(name, arguments.isEmpty() ? true : step.only(Object.class));
        };
    }

    private boolean builderHas(String setting) {
        return Stream.of(type.getMethods())
                .filter(method -> method.getName().equals("build"))
                .flatMap(build -> Stream.of(build.getReturnType().getMethods()))
                .anyMatch(method -> method.getName().equals(setting));
    }

    private StrategySpec with(String key, @Nullable Object value) {
        return with(Collections.singletonMap(key, value));
    }

    private StrategySpec adding(String key, List<@Nullable Object> arguments) {
        List<@Nullable Object> all =
                new ArrayList<>(settings.get(key) instanceof List<?> earlier ? earlier : List.of());
        all.addAll(arguments.size() == 1 && arguments.get(0) instanceof Collection<?> items ? items : arguments);
        return with(key, all);
    }

    /** @param leaf builds the drafts among the settings */
    Object build(Function<Object, @Nullable Object> leaf, Step step) {
        BaseConfiguration configuration = new BaseConfiguration();
        configuration.setListDelimiterHandler(GremlinDisabledListDelimiterHandler.instance());
        settings.forEach((key, value) -> {
            // TinkerPop reads options as they are.
            if (type != OptionsStrategy.class) {
                KnownClasses.checkSetting(key, value);
            }
            configuration.setProperty(key, Values.copy(value, leaf));
        });
        try {
            return settings.isEmpty() && MethodUtils.getAccessibleMethod(type, "instance") != null
                    ? type.getMethod("instance").invoke(null)
                    : type.getMethod("create", Configuration.class).invoke(null, configuration);
        } catch (InvocationTargetException e) {
            throw Translator.refusal(step, null, e);
        } catch (ReflectiveOperationException e) {
            throw step.mistake(type.getSimpleName() + " cannot be made with these settings.");
        }
    }

    @Override
    public String toString() {
        return type.getSimpleName();
    }
}
