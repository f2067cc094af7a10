package io.cairngraph.server.query;

import io.cairngraph.server.settings.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a whole traversal holds, its children included. It also applies the limits, since variables let a short script
 * make a traversal that is long, deep or even its own child.
 */
final class Survey {
    private static final Set<String> COMPUTER_STEPS =
            Set.of("pageRank", "peerPressure", "connectedComponent", "shortestPath");

    private final Outline outline;
    private final Set<String> selected = new HashSet<>();
    private final List<Draft> children = new ArrayList<>();
    private boolean old;
    private boolean needsComputer;

    Survey(Draft root, Limits limits) {
        outline = new Outline(limits, false);
        Draft.Source source = root.source();
        if (source != null) {
            visit(source.settings(), 0);
        }
        visit(root.steps(), 0);
    }

    private void visit(List<Step> steps, int depth) {
        outline.checkDepth(depth);
        for (Step step : steps) {
            outline.addStep(step.name());
            old |= OldGremlin.isRemoved(step);
            needsComputer |= COMPUTER_STEPS.contains(step.name());
            if (step.name().equals("call") && !step.arguments().isEmpty()) {
                outline.addService("");
            }
            for (Object argument : step.arguments()) {
                if (!(argument instanceof String text)) {
                    visitValue(argument, depth);
                } else if (step.name().equals("select")) {
                    selected.add(text);
                }
            }
        }
    }

    private void visitValue(@Nullable Object argument, int depth) {
        Values.walk(argument, value -> {
            if (value instanceof Draft child) {
                children.add(child);
                visit(child.steps(), depth + 1);
            } else if (value instanceof StrategySpec strategy) {
                visitValue(strategy.settings(), depth);
            }
        });
    }

    /** Whether it has anything that Gremlin 3.8 removed, and so was written for an earlier line. */
    boolean isOld() {
        return old;
    }

    /** At every depth, and as often as each is used. */
    List<Draft> children() {
        return children;
    }

    boolean needsComputer() {
        return needsComputer;
    }

    boolean mayWrite() {
        return outline.mayWrite();
    }

    boolean mutates() {
        return outline.mutates();
    }

    /** Whether some {@code select()} names this key. */
    boolean selects(@Nullable Object key) {
        return selected.contains(key);
    }
}
