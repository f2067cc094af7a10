package io.cairngraph.process.pattern;

import io.cairngraph.process.access.AccessPath;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** A join's order in words. A vertex has the name of its first label, or else its place in the written order. */
final class JoinDescription {
    private final Run run;
    private final JoinPlan plan;
    private final Pattern pattern;
    private @Nullable Map<String, Object> suggestedIndex;

    JoinDescription(Run run, JoinPlan plan) {
        this.run = run;
        this.plan = plan;
        this.pattern = plan.pattern;
    }

    AccessPath.Description describe() {
        String words = "join: " + rest(plan.order).substring(2);
        return new AccessPath.Description(words, suggestedIndex, plan.order.rows());
    }

    private String rest(JoinOrder order) {
        StringBuilder text = new StringBuilder();
        order.counted()
                .forEach(part ->
                        text.append(", count (").append(step(part.first())).append(')'));
        return order.next() == null
                ? text.append(text.isEmpty() ? ", the input" : "").toString()
                : text.append(", ").append(step(order.next())).toString();
    }

    private String step(JoinOrder order) {
        StringBuilder text = new StringBuilder();
        if (order.edge() >= 0) {
            text.append(edge(pattern.edges().get(order.edge()), order.forward()));
        } else {
            text.append(name(order.vertex())).append(" from ").append(source(order.vertex()));
            text.append(
                    order.join() == null
                            ? ""
                            : " by equal " + order.join().left().key());
        }
        for (int i = 0; i < pattern.edges().size(); i++) {
            Pattern.Edge edge = pattern.edges().get(i);
            if (i != order.edge() && edge.variable() < 0 && order.completes(JoinPlanner.variablesOf(edge))) {
                text.append(edge.role() == Pattern.Role.ABSENT ? " and no " : " and ")
                        .append(edge(edge, true));
            }
        }
        return text.append(order.next() == null && order.counted().isEmpty() ? "" : rest(order))
                .toString();
    }

    private String source(int variable) {
        Domain domain = plan.domains.of(variable);
        if (domain != null) {
            return domain.vertices.length + " found beforehand";
        }
        AccessPath.Description[] found = {new AccessPath.Description("ids", null, -1)};
        plan.scan(
                run, variable, operator -> found[0] = operator instanceof AccessPath path ? path.describe() : found[0]);
        suggestedIndex = suggestedIndex != null ? suggestedIndex : found[0].suggestedIndex();
        return found[0].words();
    }

    private String edge(Pattern.Edge edge, boolean forward) {
        Direction direction =
                forward ? edge.hop().direction() : edge.hop().direction().opposite();
        return name(forward ? edge.from() : edge.to())
                + (direction == Direction.IN ? "<-" : "-")
                + String.join("|", edge.hop().labels())
                + (direction == Direction.OUT ? "->" : "-")
                + name(forward ? edge.to() : edge.from());
    }

    private String name(int variable) {
        String label = pattern.variables().get(variable).label();
        return label != null
                ? label
                : "v"
                        + (Long.bitCount(pattern.variablesOf(
                                                Pattern.Origin.INPUT, Pattern.Origin.SCAN, Pattern.Origin.HOP)
                                        & (1L << variable) - 1)
                                + 1);
    }
}
