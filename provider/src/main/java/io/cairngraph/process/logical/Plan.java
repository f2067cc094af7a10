package io.cairngraph.process.logical;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nodes through which rows flow, first to last. The first takes the parent's row, or at the root one empty row. */
public record Plan(List<Node> nodes) implements Part {
    public static final Plan EMPTY = new Plan(List.of());

    public static Plan of(Node... nodes) {
        return new Plan(List.of(nodes));
    }

    public int size() {
        return nodes.size();
    }

    /** Null outside the plan. */
    public @Nullable Node at(int position) {
        return position >= 0 && position < nodes.size() ? nodes.get(position) : null;
    }

    public Plan slice(int from, int to) {
        return new Plan(List.copyOf(nodes.subList(from, to)));
    }

    /** With others in place of the nodes from one position up to another. */
    public Plan splice(int from, int to, List<? extends Node> others) {
        List<Node> all = new ArrayList<>(nodes.subList(0, from));
        all.addAll(others);
        all.addAll(nodes.subList(to, nodes.size()));
        return new Plan(List.copyOf(all));
    }

    /** Of what it reads, only what comes from the row that it starts with. */
    @Override
    public Traits traits() {
        Traits all = Traits.NONE;
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            all = node instanceof Node.Label label ? all.withoutLabels(label.names()) : all;
            all = (node.moves() ? all.without(Trait.CURRENT) : all).and(node.traits());
        }
        return all;
    }

    /** As {@link #traits}, for a parent that takes the objects at its end. */
    public Traits traitsAsValue() {
        return moves() ? traits() : traits().with(Trait.CURRENT);
    }

    /** Whether a node gives the rows other objects. */
    boolean moves() {
        for (Node node : nodes) {
            if (node.moves()) {
                return true;
            }
        }
        return false;
    }

    /** The demand on the rows that enter each node, and last the one on its results. */
    public List<Demand> demands(Demand after) {
        Demand[] demands = new Demand[nodes.size() + 1];
        demands[nodes.size()] = after;
        for (int i = nodes.size() - 1; i >= 0; i--) {
            demands[i] = nodes.get(i).before(demands[i + 1]);
        }
        return Arrays.asList(demands);
    }

    public Demand before(Demand after) {
        return demands(after).get(0);
    }

    /** Changes every plan in this one, outer ones first, so that each child knows what its parent has become. */
    public Plan transform(Demand after, Children change) {
        Plan changed = change.replace(this, after);
        List<Node> all = new ArrayList<>(changed.nodes);
        Demand demand = after;
        for (int i = all.size() - 1; i >= 0; i--) {
            all.set(i, all.get(i).withChildren(demand, (child, wanted) -> child.transform(wanted, change)));
            demand = i > 0 ? all.get(i).before(demand) : demand;
        }
        return new Plan(List.copyOf(all));
    }

    /** Whether the nodes before a position write while they give rows, so that none of those may be read ahead. */
    public boolean writesBefore(int position) {
        for (int i = position - 1; i >= 0 && !nodes.get(i).isBlocking(); i--) {
            if (nodes.get(i).traits().has(Trait.WRITES)) {
                return true;
            }
        }
        return false;
    }
}
