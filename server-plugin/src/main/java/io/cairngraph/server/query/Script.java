package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Expression;
import io.cairngraph.server.query.syntax.Expression.Assignment;
import io.cairngraph.server.query.syntax.Expression.Call;
import io.cairngraph.server.query.syntax.Expression.Chain;
import io.cairngraph.server.query.syntax.Expression.Literal;
import io.cairngraph.server.query.syntax.Expression.Loop;
import io.cairngraph.server.query.syntax.Expression.Name;
import io.cairngraph.server.query.syntax.Mistake;
import io.cairngraph.server.query.syntax.Parser;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A parsed script, with its outline. It holds no parameter and no graph, so every user and thread can share it, which a
 * cached traversal would not allow.
 */
record Script(String text, List<Expression> statements, Outline outline) {
    /** Given to a variable, one of these would change the meaning of {@code by(id)} or {@code has(label, ...)}. */
    static final Set<String> RESERVED = Set.of("id", "key", "label", "value", "null", "true", "false", "__");

    /** A misspelt step is found here, before any statement has run. */
    static Script parse(String text, Outline outline) {
        try {
            List<Expression> statements = new ArrayList<>();
            for (Expression statement : Parser.parse(text, outline::checkDepth)) {
                if (outline.ending() != Query.Ending.NONE) {
                    throw RequestException.invalid(
                            "A script is one transaction: commit() or rollback() must come last.");
                }
                inspect(statement, outline);
                // The server begins and ends transactions itself.
                switch (transactionCall(statement)) {
                    case "commit" -> outline.endWith(Query.Ending.COMMIT);
                    case "rollback" -> outline.endWith(Query.Ending.ROLLBACK);
                    case "begin", "open" -> {}
                    default -> statements.add(statement);
                }
            }
            return new Script(text, statements, outline);
        } catch (Mistake mistake) {
            throw RequestException.of(mistake);
        }
    }

    /** The last word of a statement such as {@code g.tx().commit()} or {@code tx.commit()}, or else nothing. */
    private static String transactionCall(Expression statement) {
        List<Expression> parts = statement instanceof Chain ? statement.parts() : List.of();
        int size = parts.size();
        boolean onTransaction = size >= 2
                && (parts.get(size - 2) instanceof Call before
                        ? before.name().equals("tx")
                        : size == 2 && parts.get(0) instanceof Name);
        return onTransaction
                        && parts.get(size - 1) instanceof Call call
                        && call.parts().isEmpty()
                ? call.name()
                : "";
    }

    private static void inspect(Expression expression, Outline outline) {
        if (expression instanceof Call call) {
            inspectCall(call, outline);
        } else if (expression instanceof Chain chain) {
            takeOptions(chain, outline);
            if (chain.parts().get(0) instanceof Name head && chain.parts().get(1) instanceof Call call) {
                inspectStaticCall(head, call);
            }
        } else if (expression instanceof Assignment || expression instanceof Loop) {
            String name = expression.place().text();
            if (RESERVED.contains(name)) {
                throw new Mistake(
                        expression.place(), "A variable cannot be named " + name + ", which Gremlin uses. Rename it.");
            }
        }
        expression.parts().forEach(part -> inspect(part, outline));
    }

    /** {@code Math.sin()} and {@code System.exit()} are no misspelt steps. */
    private static void inspectStaticCall(Name head, Call call) {
        if (Character.isUpperCase(head.name().charAt(0)) && !Vocabulary.canCall(call.name())) {
            Object owner = Names.find(head.name());
            if (owner instanceof Names.Type type) {
                throw new Mistake(
                        call.place(), Vocabulary.noSuchMember(type.name(), call.name(), Functions.members(type)));
            } else if (owner == null) {
                throw new Mistake(head.place(), Vocabulary.noSuchName(head.name(), Names.all()));
            }
        }
    }

    private static void inspectCall(Call call, Outline outline) {
        if (!Vocabulary.canCall(call.name())) {
            throw new Mistake(call.place(), Vocabulary.noSuchCall(call.name()));
        }
        // An element's property(key) only reads.
        boolean reads = call.name().equals("property")
                && call.parts().size() == 1
                && call.parts().get(0) instanceof Literal;
        outline.addStep(reads ? "properties" : call.name());
        if (call.name().equals("call") && !call.parts().isEmpty()) {
            // The time limit and the logs depend on the service, and are settled before anything is evaluated.
            if (!(call.parts().get(0) instanceof Literal literal && literal.value() instanceof String service)) {
                throw new Mistake(call.parts().get(0).place(), "Write the service's name here, in quotes.");
            }
            outline.addService(service);
        }
    }

    private static void takeOptions(Chain chain, Outline outline) {
        for (Expression link : chain.parts().subList(1, chain.parts().size())) {
            if (!(link instanceof Call call)
                    || !(call.name().startsWith("with") || call.name().equals("traversal"))) {
                return;
            }
            if (call.name().equals("with")
                    && call.parts().size() == 2
                    && call.parts().get(0) instanceof Literal name) {
                // The value may be a parameter, so it is evaluated for each request.
                outline.addOption(name.value().toString(), call.parts().get(1));
            }
        }
    }
}
