package io.cairngraph.process.cost;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Label;
import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/** Something that every wanted element satisfies. */
public sealed interface Condition {
    /** False only if no element of the label can satisfy it. */
    boolean canHold(Catalog catalog, Label label);

    static boolean canAllHold(List<Condition> conditions, Catalog catalog, Label label) {
        for (Condition condition : conditions) {
            if (!condition.canHold(catalog, label)) {
                return false;
            }
        }
        return true;
    }

    /** The element has the key, with at least one value that passes the predicate if there is one. */
    record Has(String key, @Nullable P<?> predicate) implements Condition {
        @Override
        public boolean canHold(Catalog catalog, Label label) {
            return !label.columns(catalog.keyId(key)).isEmpty();
        }

        @Override
        public String toString() {
            return predicate == null ? key + ".exists" : key + "." + predicate;
        }
    }

    /** The element's label passes a predicate, of which {@code test} is a quicker form. */
    record HasLabel(P<?> predicate, Predicate<Object> test) implements Condition {
        @Override
        public boolean canHold(Catalog catalog, Label label) {
            return test.test(label.name());
        }
    }

    /** All conditions of at least one branch hold. */
    record AnyOf(List<List<Condition>> branches) implements Condition {
        @Override
        public boolean canHold(Catalog catalog, Label label) {
            return branches.stream().anyMatch(branch -> canAllHold(branch, catalog, label));
        }
    }
}
