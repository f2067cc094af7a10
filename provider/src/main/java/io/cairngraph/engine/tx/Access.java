package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction may see and do. It is enforced in the engine, below every strategy. The methods are called often,
 * so they must be quick; the checks refuse by throwing.
 */
public interface Access {
    Access UNRESTRICTED = new Access() {};

    /** Whether either {@code sees} can be false. If so, counters and other shortcuts are not used. */
    default boolean hidesAnything() {
        return false;
    }

    /** A hidden vertex takes its edges with it. */
    default boolean sees(Label label) {
        return true;
    }

    default boolean sees(Label label, String key) {
        return true;
    }

    /** Whether an index may be used and named: its label and all of its keys are seen. */
    default boolean sees(Catalog catalog, IndexDefinition index) {
        return !hidesAnything()
                || (sees(index.label())
                        && index.keyIds().stream()
                                .allMatch(
                                        keyId -> Reserved.isEnd(keyId) || sees(index.label(), catalog.keyName(keyId))));
    }

    /** The key is null when the element itself is added or dropped. */
    default void checkWrite(ElementKind kind, String label, @Nullable String key) {}

    default void checkVariables(boolean write) {}

    default void checkService(String name, Map<?, ?> parameters) {}

    /** Comes before all elements of a label are read because no index serves; {@code keys} are those filtered on. */
    default void beforeScan(Label label, List<String> keys) {}
}
