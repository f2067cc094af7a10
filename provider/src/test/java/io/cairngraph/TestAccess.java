package io.cairngraph;

import io.cairngraph.catalog.Label;
import io.cairngraph.engine.tx.Access;
import java.util.Set;

/** A caller from whom some labels and some keys are hidden. */
public record TestAccess(Set<String> hiddenLabels, Set<String> hiddenKeys) implements Access {
    @Override
    public boolean hidesAnything() {
        return true;
    }

    @Override
    public boolean sees(Label label) {
        return !hiddenLabels.contains(label.name());
    }

    @Override
    public boolean sees(Label label, String key) {
        return !hiddenKeys.contains(key);
    }
}
