package io.cairngraph.structure;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Reserved;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** Elements are equal when their ids are, as TinkerPop demands. Handles hold no state, so they outlive transactions. */
abstract class CairnElement implements Element {
    @Override
    public abstract BaseGraph graph();

    /** The ids of the distinct keys among these that any element has ever had. */
    final int[] keyIds(@Nullable String... keys) {
        Catalog catalog = graph().engine().catalog();
        if (keys.length == 1) {
            return new int[] {catalog.keyId(keys[0])};
        }
        return Arrays.stream(keys).mapToInt(catalog::keyId).distinct().toArray();
    }

    /** The values of some keys, or of all, as properties of this element. */
    final <V> Iterator<Property<V>> plainProperties(
            Map<Integer, Object> values, IntPredicate shown, @Nullable String... keys) {
        Catalog catalog = graph().engine().catalog();
        List<Property<V>> properties = new ArrayList<>();
        BiConsumer<Integer, @Nullable Object> add = (keyId, value) -> {
            if (value != null && keyId >= Reserved.FIRST_USER_KEY && shown.test(keyId)) {
                properties.add(new CairnProperty<>(this, catalog.keyName(keyId), value));
            }
        };
        if (keys.length == 0) {
            values.forEach(add);
        } else {
            for (int keyId : keyIds(keys)) {
                add.accept(keyId, values.get(keyId));
            }
        }
        return properties.iterator();
    }

    /** Removes one of its plain properties, if it is still there. */
    abstract void removeProperty(String key);

    static IllegalStateException removed(Class<? extends Element> kind, Object id) {
        return new IllegalStateException(kind.getSimpleName() + " with id " + id + " was removed.");
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        // Tests for interfaces are slow, and the other is mostly of this very class.
        if (other instanceof CairnElement element && element.getClass() == getClass()) {
            return id().equals(element.id());
        }
        return ElementHelper.areEqual(this, other);
    }

    @Override
    public final int hashCode() {
        return id().hashCode();
    }
}
