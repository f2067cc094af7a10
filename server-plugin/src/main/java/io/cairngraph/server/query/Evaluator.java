package io.cairngraph.server.query;

import io.cairngraph.server.query.Draft.Source;
import io.cairngraph.server.query.syntax.Expression;
import io.cairngraph.server.query.syntax.Expression.Assignment;
import io.cairngraph.server.query.syntax.Expression.Call;
import io.cairngraph.server.query.syntax.Expression.Cast;
import io.cairngraph.server.query.syntax.Expression.Chain;
import io.cairngraph.server.query.syntax.Expression.Index;
import io.cairngraph.server.query.syntax.Expression.ListOf;
import io.cairngraph.server.query.syntax.Expression.Literal;
import io.cairngraph.server.query.syntax.Expression.Loop;
import io.cairngraph.server.query.syntax.Expression.MapOf;
import io.cairngraph.server.query.syntax.Expression.Name;
import io.cairngraph.server.query.syntax.Expression.Range;
import io.cairngraph.server.query.syntax.Expression.SetOf;
import io.cairngraph.server.query.syntax.Expression.Template;
import io.cairngraph.server.query.syntax.Mistake;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** One run of a script: its variables, and the meaning of each kind of expression. */
final class Evaluator {
    /** What can be called on a source or a traversal, besides steps and settings. */
    static final Set<String> METHODS = Set.of(
            ("next tryNext hasNext toList toSet toBulkSet iterate fill explain store clone tx begin open commit rollback"
                            + " getGraph withEmbedded")
                    .split(" "));

    private static final Names.Type TRANSACTION = new Names.Type("tx()");

    private final GraphTraversalSource g;
    private final Traversals traversals;
    private final Map<String, @Nullable Object> variables;

    /** @param given the parameters, and what a session has kept */
    Evaluator(GraphTraversalSource g, Traversals traversals, Map<String, @Nullable Object> given) {
        this.g = g;
        this.traversals = traversals;
        this.variables = new HashMap<>(given);
    }

    Map<String, @Nullable Object> variables() {
        return variables;
    }

    /** Runs every statement, and gives the results of the last. */
    Iterator<?> run(List<Expression> statements) {
        if (statements.isEmpty()) {
            return Collections.emptyIterator();
        }
        discard(statements.subList(0, statements.size() - 1));
        Expression last = statements.get(statements.size() - 1);
        Iterator<?> results = items(evaluate(last), last);
        traversals.finish();
        return results;
    }

    private void discard(List<Expression> statements) {
        for (Expression statement : statements) {
            if (evaluate(statement) instanceof Draft draft) {
                traversals.runUnlessHeld(draft);
            }
        }
    }

    /** As a stock server does, this gives the items of a list and the entries of a map one by one. */
    private Iterator<?> items(@Nullable Object value, Expression expression) {
        if (value instanceof Draft draft) {
            return traversals.start(draft);
        } else if (value instanceof Iterator<?> iterator) {
            return iterator;
        } else if (value instanceof Optional<?> optional) {
            return optional.stream().iterator();
        } else if (value instanceof Source || value instanceof StrategySpec || isGraph(value)) {
            return List.of(describe(value)).iterator();
        }
        Values.walk(value, item -> {
            if (item instanceof Draft draft) {
                throw draft.first().mistake("This traversal is inside a result. End it with next() or toList().");
            } else if (item instanceof Source
                    || item instanceof Names.Type
                    || item instanceof Iterator
                    || isGraph(item)) {
                throw new Mistake(expression.place(), "This is no value that can be a result.");
            }
        });
        return IteratorUtils.asIterator(value);
    }

    private boolean isGraph(@Nullable Object value) {
        return g.getGraph().equals(value) || value instanceof Graph.Variables;
    }

    private String describe(@Nullable Object value) {
        return String.valueOf(value instanceof Source source ? traversals.build(source) : value);
    }

    @Nullable
    Object evaluate(Expression expression) {
        if (expression instanceof Literal literal) {
            return literal.value();
        } else if (expression instanceof Chain chain) {
            Object value = evaluate(chain.parts().get(0));
            for (Expression link : chain.parts().subList(1, chain.parts().size())) {
                value = follow(value, link);
            }
            return value;
        } else if (expression instanceof Name name) {
            return lookUp(name);
        } else if (expression instanceof Call call) {
            return Functions.call(step(call));
        } else if (expression instanceof ListOf) {
            return evaluateEach(expression.parts());
        } else if (expression instanceof SetOf) {
            return new LinkedHashSet<>(evaluateEach(expression.parts()));
        } else if (expression instanceof MapOf) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (Iterator<Expression> parts = expression.parts().iterator(); parts.hasNext(); ) {
                map.put(evaluate(parts.next()), evaluate(parts.next()));
            }
            return map;
        } else if (expression instanceof Range range) {
            return Ranges.between(evaluate(range.first()), evaluate(range.last()), range);
        } else if (expression instanceof Template template) {
            return text(template);
        } else if (expression instanceof Assignment assignment) {
            return assign(assignment.variable(), evaluate(assignment.value()));
        }
        loop((Loop) expression);
        return Optional.empty();
    }

    private List<@Nullable Object> evaluateEach(List<Expression> expressions) {
        List<@Nullable Object> values = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            values.add(evaluate(expression));
        }
        return values;
    }

    private String text(Template template) {
        for (String name : template.names()) {
            if (variables.containsKey(name) || name.equals("g")) {
                throw new Mistake(
                        template.place(),
                        "Groovy is not available, so $" + name + " is not filled in. Use the variable itself, format()"
                                + " or concat(). For the plain text, write \\$ or use single quotes.");
            }
        }
        return template.value();
    }

    private @Nullable Object assign(Name variable, @Nullable Object value) {
        Values.walk(value, item -> {
            if (item instanceof Draft draft) {
                traversals.hold(draft);
            }
        });
        variables.put(variable.name(), value);
        return value;
    }

    private void loop(Loop loop) {
        Expression over = loop.parts().get(0);
        Object value = evaluate(over);
        // All of them first, since the body may change the list, or the graph under the traversal.
        List<?> items =
                value instanceof Collection<?> all ? new ArrayList<>(all) : IteratorUtils.list(items(value, over));
        for (Object item : items) {
            Values.checkInterrupt();
            assign(loop.variable(), item);
            discard(loop.parts().subList(1, loop.parts().size()));
        }
    }

    private @Nullable Object lookUp(Name name) {
        String word = name.name();
        if (variables.containsKey(word) || word.equals("null")) {
            return variables.get(word);
        }
        Object value = word.equals("g") ? Source.PLAIN : word.equals("graph") ? g.getGraph() : Names.find(word);
        if (value == null) {
            Set<String> known = Names.all();
            known.addAll(variables.keySet());
            known.add("null");
            throw new Mistake(name.place(), Vocabulary.noSuchName(word, known));
        }
        return value;
    }

    private Step step(Call call) {
        // Here list, map and set are types, whatever they are elsewhere.
        if ((call.name().equals("typeOf") || call.name().equals("asNumber"))
                && call.parts().size() == 1
                && call.parts().get(0) instanceof Name name
                && !variables.containsKey(name.name())
                && Names.valueType(name.name()) != null) {
            return new Step(call.name(), Collections.singletonList(Names.valueType(name.name())), call.place());
        }
        return new Step(call.name(), evaluateEach(call.parts()), call.place());
    }

    private @Nullable Object follow(@Nullable Object value, Expression link) {
        if (link instanceof Call call) {
            return call(value, step(call));
        } else if (link instanceof Name field) {
            return field(value, new Step(field.name(), List.of(), field.place()));
        }
        Step step = new Step(link instanceof Cast cast ? cast.type() : "[]", List.of(), link.place());
        if (link instanceof Index && value instanceof Draft) {
            throw step.mistake("A traversal has no index. Use limit() or range(), or end it with toList() first.");
        }
        Object whole =
                value instanceof Draft || value instanceof Iterator ? call(value, step.renamed("toList")) : value;
        return link instanceof Index
                ? ValueMethods.index(whole, new Step(step.name(), indexes(link, whole), link.place()))
                : ValueMethods.cast(whole, step);
    }

    /** The ends of a range count from the back before the range is made, so {@code x[1..-1]} is all but the first. */
    private List<@Nullable Object> indexes(Expression index, @Nullable Object indexed) {
        if (index.parts().size() == 1
                && index.parts().get(0) instanceof Range range
                && ValueMethods.call(indexed, new Step("size", List.of(), range.place())) instanceof Integer size) {
            List<@Nullable Object> ends = evaluateEach(range.parts());
            ends.replaceAll(end -> end instanceof Integer at && at < 0 ? (Object) (at + size) : end);
            return Collections.singletonList(Ranges.between(ends.get(0), ends.get(1), range));
        }
        return evaluateEach(index.parts());
    }

    private @Nullable Object field(@Nullable Object value, Step field) {
        if (value instanceof Names.Type type) {
            Object member = Names.find(type, field.name());
            if (member == null) {
                throw field.mistake(Vocabulary.noSuchMember(type.name(), field.name(), Names.all(type)));
            }
            return member;
        } else if (value instanceof StrategySpec && field.name().equals("class")) {
            return value;
        } else if (value instanceof Draft || value instanceof Source) {
            String name = field.name();
            throw field.mistake(
                    Vocabulary.canCall(name)
                            ? "A step is written with brackets: " + name + "()."
                            : "To read a property, write values('" + name + "').");
        }
        return ValueMethods.field(value, field);
    }

    private @Nullable Object call(@Nullable Object value, Step step) {
        if (value instanceof Draft draft) {
            return traversals.call(draft, step);
        } else if (value instanceof Source source) {
            return ofSource(source, step);
        } else if (value instanceof Iterator<?> iterator) {
            return Traversals.read(iterator, step);
        } else if (value instanceof StrategySpec strategy) {
            return strategy.call(step);
        } else if (value instanceof Graph graph && step.is("traversal", 0)) {
            return sourceOn(graph);
        } else if (value instanceof Graph && step.is("tx", 0)) {
            return TRANSACTION;
        } else if (value instanceof Names.Type type) {
            return ofType(type, step);
        }
        return ValueMethods.call(value, step);
    }

    /** Another graph is one that {@code subgraph()} made. */
    private Source sourceOn(Graph graph) {
        return graph.equals(g.getGraph()) ? Source.PLAIN : new Source(graph.traversal(), List.of());
    }

    private Object ofType(Names.Type type, Step step) {
        if (type.equals(TRANSACTION)) {
            if (step.is("begin", 0) || step.is("open", 0)) {
                return Source.PLAIN;
            }
            throw step.mistake("A script is one transaction: only its last statement can be commit() or rollback().");
        } else if (type.name().equals("traversal()")
                && Set.of("with", "withEmbedded").contains(step.name())) {
            return sourceOn(step.only(Graph.class));
        }
        return Functions.call(type, step);
    }

    private Object ofSource(Source source, Step step) {
        if (Overloads.STARTS.has(step.name())) {
            return new Draft(source, List.of(step));
        } else if (step.name().equals("withSideEffect")
                && step.arguments().size() > 1
                && (step.argument(1) instanceof Collection || step.argument(1) instanceof Map)) {
            // As in Groovy, the traversal fills the very list that a variable holds.
            Values.walk(step.argument(1), item -> Translator.plain(item, step));
            step.arguments().set(1, new Translator.Shared(Objects.requireNonNull(step.argument(1))));
        }
        return switch (ValueMethods.signature(step)) {
            case "tx/0" -> TRANSACTION;
            case "getGraph/0" -> Objects.requireNonNullElse(source.base(), g).getGraph();
            case "toString/0" -> describe(source);
            default -> {
                if (!Overloads.SETTINGS.has(step.name())) {
                    throw step.mistake(Vocabulary.noSuchStep(step.name(), Overloads.STARTS.names()));
                }
                yield source.with(step);
            }
        };
    }
}
