package io.cairngraph.server.query;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.configuration2.ConfigurationConverter;
import org.apache.commons.configuration2.MapConfiguration;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode.Instruction;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * The driver at the other end of a connection. One older than 3.8 sends steps that have since been removed, and uses
 * {@code Date} where 3.8 uses {@code OffsetDateTime}; its requests are rewritten into what a 3.8 driver would have sent.
 */
public final class Driver {
    private static final Pattern VERSION = Pattern.compile("Gremlin-[\\w.]+?\\.3\\.(\\d{1,3})\\.");

    private final boolean current;
    private volatile boolean old;

    /** A driver that does not state its version counts as old from when it first sends what only an old one would. */
    public Driver(String userAgent) {
        Matcher version = VERSION.matcher(userAgent);
        boolean stated = version.find();
        current = stated && Integer.parseInt(version.group(1)) >= 8;
        old = stated && !current;
    }

    /** Whether dates must go back as {@code Date}. */
    public boolean isOld() {
        return old;
    }

    Bytecode upgrade(Bytecode bytecode) {
        if (current) {
            return bytecode;
        }
        Bytecode upgraded = new Bytecode();
        for (Instruction source : bytecode.getSourceInstructions()) {
            upgraded.addSource(source.getOperator(), arguments(source));
        }
        // The aggregate() inside the local() that stands for a store(), while its by() modulators may still follow.
        Bytecode store = null;
        for (Instruction step : bytecode.getStepInstructions()) {
            if (store != null && step.getOperator().equals("by")) {
                store.addStep("by", arguments(step));
            } else {
                store = addStep(upgraded, step.getOperator(), arguments(step));
            }
        }
        return upgraded;
    }

    private @Nullable Bytecode addStep(Bytecode target, String operator, @Nullable Object[] arguments) {
        boolean scoped = operator.equals("aggregate") && arguments.length == 2;
        if (operator.equals("none") && arguments.length == 0) {
            old = true;
            target.addStep("discard");
        } else if ((operator.equals("store") && arguments.length == 1) || (scoped && arguments[0] == Scope.local)) {
            Bytecode store = new Bytecode();
            store.addStep("aggregate", arguments[arguments.length - 1]);
            target.addStep("local", store);
            return store;
        } else if (scoped) {
            target.addStep("aggregate", arguments[1]);
        } else if (operator.equals("has") && arguments.length == 2 && arguments[1] instanceof Bytecode test) {
            Bytecode filter = new Bytecode();
            if (arguments[0] instanceof T token) {
                filter.addStep(token.name());
            } else {
                filter.addStep("values", arguments[0]);
            }
            filter.getStepInstructions().addAll(test.getStepInstructions());
            target.addStep("filter", filter);
        } else {
            target.addStep(operator, arguments);
        }
        return null;
    }

    private @Nullable Object[] arguments(Instruction instruction) {
        return Arrays.stream(instruction.getArguments()).map(this::upgradeValue).toArray();
    }

    @Nullable
    @SuppressWarnings("JavaUtilDate") // This is where they are done away with.
    Object upgradeValue(@Nullable Object value) {
        if (current || value == null) {
            return value;
        } else if (value instanceof Date date && date.getClass() == Date.class) {
            old = true;
            return date.toInstant().atOffset(ZoneOffset.UTC);
        } else if (value instanceof Bytecode bytecode) {
            return upgrade(bytecode);
        } else if (value instanceof Bytecode.Binding<?> binding) {
            return upgradeValue(binding.value());
        } else if (value instanceof P<?> predicate) {
            return upgradePredicate(predicate);
        } else if (value instanceof Collection<?> items) {
            Collection<@Nullable Object> copy = value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
            items.forEach(item -> copy.add(upgradeValue(item)));
            return copy;
        } else if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(upgradeValue(key), upgradeValue(item)));
            return copy;
        } else if (value instanceof TraversalStrategyProxy<?> strategy) {
            return upgradeStrategy(strategy);
        }
        return value;
    }

    @SuppressWarnings("unchecked") // A predicate's type parameter is erased, and only its operand changes.
    private <V> P<V> upgradePredicate(P<V> predicate) {
        if (predicate instanceof ConnectiveP<V> connective) {
            List<P<V>> parts = connective.getPredicates();
            parts.forEach(this::upgradePredicate);
        } else if (predicate instanceof NotP) {
            return upgradePredicate(predicate.negate()).negate();
        } else {
            predicate.setValue((V) upgradeValue(predicate.getValue()));
        }
        return predicate;
    }

    private <S extends TraversalStrategy<?>> Object upgradeStrategy(TraversalStrategyProxy<S> strategy) {
        Map<String, @Nullable Object> settings = new LinkedHashMap<>();
        ConfigurationConverter.getMap(strategy.getConfiguration())
                .forEach((key, setting) -> settings.put(key.toString(), upgradeValue(setting)));
        return new TraversalStrategyProxy<>(strategy.getStrategyClass(), new MapConfiguration(settings));
    }
}
