package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Mistake;
import io.cairngraph.server.settings.Limits;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.configuration2.ConfigurationConverter;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode.Instruction;
import org.apache.tinkerpop.gremlin.process.traversal.GraphOp;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.util.function.Lambda;
import org.jspecify.annotations.Nullable;

/** A traversal that a driver built. */
final class BytecodeQuery implements Query {
    private static final Set<String> HOPS = Set.of("out", "in", "both", "outV", "inV", "otherV", "bothV");

    private final Outline outline;
    private final Limits limits;
    private final Draft draft;
    private final OldGremlin.Line line;

    /** Takes ownership of the bytecode. */
    BytecodeQuery(Bytecode bytecode, Driver driver, Limits limits) {
        this.limits = limits;
        this.outline = new Outline(limits, true);
        if (!bytecode.getStepInstructions().isEmpty()) {
            bytecode.getSourceInstructions().forEach(this::inspectSource);
            inspect(bytecode, 0);
        } else if (GraphOp.TX_COMMIT.getBytecode().equals(bytecode)) {
            outline.endWith(Ending.COMMIT);
        } else if (GraphOp.TX_ROLLBACK.getBytecode().equals(bytecode)) {
            outline.endWith(Ending.ROLLBACK);
        } else {
            throw RequestException.invalid("The traversal has no steps.");
        }
        Incoming incoming = new Incoming(driver);
        List<Step> settings = incoming.steps(bytecode.getSourceInstructions());
        settings.removeIf(this::takeOptions);
        draft = new Draft(new Draft.Source(null, settings), incoming.steps(bytecode.getStepInstructions()));
        line = OldGremlin.Line.of(outline.option(OldGremlin.OPTION), driver.statesOld());
    }

    /** Notes the server's options, and says whether they are all there is: adding a strategy costs more than a lookup. */
    private boolean takeOptions(Step setting) {
        boolean onlyServerOptions = false;
        for (Object argument : setting.arguments()) {
            if (argument instanceof StrategySpec strategy && strategy.type() == OptionsStrategy.class) {
                strategy.settings().forEach(outline::addOption);
                onlyServerOptions = setting.is("withStrategies", 1)
                        && Outline.SERVER_OPTIONS.containsAll(
                                strategy.settings().keySet());
            }
        }
        if (setting.is("with", 2) && setting.argument(0) instanceof String name) {
            outline.addOption(name, setting.argument(1));
            return Outline.SERVER_OPTIONS.contains(name);
        }
        return onlyServerOptions;
    }

    private void inspectSource(Instruction instruction) {
        if (!Overloads.SETTINGS.has(instruction.getOperator())) {
            throw RequestException.invalid(instruction.getOperator() + "() cannot configure a remote traversal.");
        }
    }

    private void inspect(@Nullable Object value, int depth) {
        if (value == null || value instanceof String || value instanceof Number) {
            return;
        }
        outline.checkDepth(depth);
        if (value instanceof Bytecode nested) {
            nested.getSourceInstructions().forEach(instruction -> inspectInstruction(instruction, depth));
            nested.getStepInstructions().forEach(instruction -> inspectInstruction(instruction, depth));
        } else if (value instanceof Collection<?> items) {
            items.forEach(item -> inspect(item, depth + 1));
        } else if (value instanceof Map<?, ?> map) {
            inspect(map.keySet(), depth);
            inspect(map.values(), depth);
        } else if (value instanceof Bytecode.Binding<?> binding) {
            inspect(binding.value(), depth + 1);
        } else if (value instanceof TraversalStrategyProxy<?> strategy) {
            // The translator would call a static method of whatever class is named here.
            if (!TraversalStrategy.class.isAssignableFrom(strategy.getStrategyClass())) {
                throw RequestException.invalid(strategy.getStrategyClass().getName() + " is not a traversal strategy.");
            }
            inspect(ConfigurationConverter.getMap(strategy.getConfiguration()), depth);
        } else if (value instanceof Lambda) {
            throw RequestException.invalid("This server runs no lambdas. Say it with Gremlin steps instead.");
        }
    }

    private void inspectInstruction(Instruction instruction, int depth) {
        outline.addStep(instruction.getOperator());
        Object[] arguments = instruction.getArguments();
        if (arguments.length > 0 && instruction.getOperator().equals("call")) {
            outline.addService(String.valueOf(
                    arguments[0] instanceof Bytecode.Binding<?> binding ? binding.value() : arguments[0]));
        }
        for (Object argument : arguments) {
            if (!(argument instanceof P)) {
                inspect(argument, depth + 1);
            }
        }
    }

    @Override
    public Outline outline() {
        return outline;
    }

    @Override
    public @Nullable Object option(String name) {
        return outline.option(name);
    }

    @Override
    public Iterator<?> start(GraphTraversalSource g) {
        List<Step> steps = draft.steps();
        if (steps.isEmpty()) {
            return Collections.emptyIterator();
        }
        boolean unordered =
                !outline.orders() && HOPS.contains(steps.get(steps.size() - 1).name());
        try {
            return new RemoteTraversers(Translator.build(draft, new Survey(draft, limits), g, line), unordered);
        } catch (Mistake mistake) {
            throw RequestException.of(mistake);
        }
    }

    @Override
    public boolean isEmpty() {
        return draft.steps().isEmpty();
    }

    @Override
    public String text() {
        return draft.toString();
    }

    @Override
    public String identity() {
        return text();
    }
}
