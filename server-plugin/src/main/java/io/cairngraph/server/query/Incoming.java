package io.cairngraph.server.query;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.configuration2.ConfigurationConverter;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode.Instruction;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.CardinalityValueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** Reads the bytecode and values that a driver sent. Before 3.8 a time was a {@code Date}; it becomes an {@code OffsetDateTime}. */
record Incoming(Driver driver) {
    /** Bytecode in a parameter stays a value: it never runs, since the script's outline knows nothing of it. */
    @Nullable
    Object parameter(@Nullable Object value) {
        return Values.copy(value, this::value);
    }

    List<Step> steps(List<Instruction> instructions) {
        List<Step> steps = new ArrayList<>(instructions.size());
        for (Instruction instruction : instructions) {
            Step step = new Step(
                    instruction.getOperator(),
                    Values.copyEach(Arrays.asList(instruction.getArguments()), this::argument),
                    null);
            if (step.is("none", 0)) {
                driver.noteOld();
            }
            steps.add(step);
        }
        return steps;
    }

    private @Nullable Object argument(Object value) {
        if (value instanceof Bytecode child) {
            return child(child);
        } else if (value instanceof Bytecode.Binding<?> binding) {
            return Values.copy(binding.value(), this::argument);
        } else if (value instanceof TraversalStrategyProxy<?> strategy) {
            return new StrategySpec(strategy.getStrategyClass(), Map.of()).with((Map<?, ?>) Objects.requireNonNull(
                    Values.copy(ConfigurationConverter.getMap(strategy.getConfiguration()), this::argument)));
        }
        return value(value);
    }

    private Object child(Bytecode child) {
        List<Step> settings = steps(child.getSourceInstructions());
        if (settings.size() == 1 && settings.get(0).is(CardinalityValueTraversal.class.getSimpleName(), 2)) {
            return new CardinalityValueTraversal(
                    Cardinality.valueOf(String.valueOf(settings.get(0).argument(0))),
                    settings.get(0).argument(1));
        } else if (!settings.isEmpty()) {
            throw RequestException.invalid("A child traversal has no settings of its own. Start it with __.");
        }
        return new Draft(null, steps(child.getStepInstructions()));
    }

    @SuppressWarnings("JavaUtilDate") // This is where they are done away with.
    private Object value(Object value) {
        if (driver.statesCurrent()) {
            return value;
        } else if (value instanceof Date date && date.getClass() == Date.class) {
            driver.noteOld();
            return date.toInstant().atOffset(ZoneOffset.UTC);
        }
        return value instanceof P<?> predicate ? predicate(predicate) : value;
    }

    @SuppressWarnings("unchecked") // A predicate's type parameter is erased, and only its operand changes.
    private <V> P<V> predicate(P<V> predicate) {
        if (predicate instanceof ConnectiveP<V> connective) {
            connective.getPredicates().forEach(this::predicate);
        } else if (predicate instanceof NotP) {
            predicate(predicate.negate());
        } else {
            predicate.setValue((V) parameter(predicate.getValue()));
        }
        return predicate;
    }
}
