package io.cairngraph.engine.record;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An immutable sorted set, as a treap. A change takes logarithmic time, and shares all else with the set before it. */
final class PersistentSet<E> {
    private record Node<E>(
            E item,
            int priority,
            @Nullable Node<E> left,
            @Nullable Node<E> right) {
        Node<E> with(@Nullable Node<E> newLeft, @Nullable Node<E> newRight) {
            return new Node<>(item, priority, newLeft, newRight);
        }

        boolean isLeaf() {
            return left == null && right == null;
        }
    }

    private final Comparator<E> order;
    private final @Nullable Node<E> root;

    PersistentSet(Comparator<E> order) {
        this(order, null);
    }

    private PersistentSet(Comparator<E> order, @Nullable Node<E> root) {
        this.order = order;
        this.root = root;
    }

    /** The least item that is not below the probe. */
    @Nullable
    E ceiling(E probe) {
        E best = null;
        for (Node<E> node = root; node != null; ) {
            boolean below = order.compare(node.item, probe) < 0;
            best = below ? best : node.item;
            node = below ? node.right : node.left;
        }
        return best;
    }

    /** Adds an item, or replaces its equal. */
    PersistentSet<E> with(E item) {
        return new PersistentSet<>(order, insert(root, item));
    }

    PersistentSet<E> without(E probe) {
        return new PersistentSet<>(order, remove(root, probe));
    }

    private Node<E> insert(@Nullable Node<E> node, E item) {
        if (node == null) {
            return new Node<>(item, ThreadLocalRandom.current().nextInt(), null, null);
        }
        int side = order.compare(item, node.item);
        if (side == 0) {
            return new Node<>(item, node.priority, node.left, node.right);
        }
        Node<E> child = insert(side < 0 ? node.left : node.right, item);
        if (child.priority <= node.priority) {
            return side < 0 ? node.with(child, node.right) : node.with(node.left, child);
        }
        return side < 0
                ? child.with(child.left, node.with(child.right, node.right))
                : child.with(node.with(node.left, child.left), child.right);
    }

    private @Nullable Node<E> remove(@Nullable Node<E> node, E probe) {
        if (node == null) {
            return null;
        }
        int side = order.compare(probe, node.item);
        if (side == 0) {
            return join(node.left, node.right);
        }
        return side < 0
                ? node.with(remove(node.left, probe), node.right)
                : node.with(node.left, remove(node.right, probe));
    }

    private @Nullable Node<E> join(@Nullable Node<E> low, @Nullable Node<E> high) {
        if (low == null || high == null) {
            return low == null ? high : low;
        }
        return low.priority >= high.priority
                ? low.with(low.left, join(low.right, high))
                : high.with(join(low, high.left), high.right);
    }

    /** Visits the items from a probe on, in order, until the visitor returns false. */
    void visitFrom(E probe, Predicate<E> visitor) {
        visit(root, probe, visitor);
    }

    private boolean visit(@Nullable Node<E> node, @Nullable E from, Predicate<E> visitor) {
        if (node == null) {
            return true;
        }
        if (from != null && order.compare(node.item, from) < 0) {
            return visit(node.right, from, visitor);
        }
        return visit(node.left, from, visitor) && visitor.test(node.item) && visit(node.right, null, visitor);
    }

    /** Reports, in order, each place where the two do not hold the very same object. It passes over what they share. */
    @SuppressWarnings("ReferenceEquality")
    void forEachDifference(PersistentSet<E> after, BiConsumer<@Nullable E, @Nullable E> action) {
        ArrayDeque<Node<E>> old = new ArrayDeque<>();
        ArrayDeque<Node<E>> now = new ArrayDeque<>();
        push(old, root);
        push(now, after.root);
        while (!old.isEmpty() || !now.isEmpty()) {
            Node<E> first = old.peek();
            Node<E> second = now.peek();
            boolean firstBranches = first != null && !first.isLeaf();
            boolean secondBranches = second != null && !second.isLeaf();
            if (first == second) {
                old.pop();
                now.pop();
            } else if (firstBranches || secondBranches) {
                boolean opensFirst = first != null
                        && firstBranches
                        && (second == null || !secondBranches || first.priority >= second.priority);
                open(opensFirst ? old : now);
            } else {
                int side = first == null ? 1 : second == null ? -1 : order.compare(first.item, second.item);
                E was = side <= 0 ? old.pop().item : null;
                E is = side >= 0 ? now.pop().item : null;
                if (was != is) {
                    action.accept(was, is);
                }
            }
        }
    }

    private void open(ArrayDeque<Node<E>> stack) {
        Node<E> node = stack.pop();
        push(stack, node.right);
        push(stack, node.with(null, null));
        push(stack, node.left);
    }

    private void push(ArrayDeque<Node<E>> stack, @Nullable Node<E> node) {
        if (node != null) {
            stack.push(node);
        }
    }
}
