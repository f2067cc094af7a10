package io.cairngraph.catalog;

import io.cairngraph.codec.Conversions;
import io.cairngraph.codec.Fields;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What commits must hold one label's elements to. Immutable.
 *
 * @param proposed a declaration that the stored elements are being checked against; writes keep to it meanwhile, as
 *     well as to the declared one, so that either may stay
 * @param closed whether the label is being dropped, and takes no new elements
 */
public record LabelRules(
        @Nullable Declaration declared, @Nullable Declaration proposed, Lifetime lifetime, boolean closed) {
    public static final LabelRules NONE = new LabelRules(null, null, Lifetime.NONE, false);

    /** The declaration whose conversions, cardinalities and defaults new values get. */
    public @Nullable Declaration newest() {
        return proposed != null ? proposed : declared;
    }

    public Declaration.@Nullable KeyRule of(int keyId) {
        Declaration newest = newest();
        return newest == null ? null : newest.keys().get(keyId);
    }

    /** The value in its key's declared class if that loses nothing, and otherwise as it is. */
    public Object convert(int keyId, Object value) {
        Declaration.KeyRule rule = of(keyId);
        return rule == null || rule.type() == null ? value : Conversions.convert(value, rule.type());
    }

    public boolean isEmpty() {
        return newest() == null && !lifetime.isActive() && !closed;
    }

    public LabelRules declaring(@Nullable Declaration declaration) {
        return new LabelRules(declaration, null, lifetime, closed);
    }

    public LabelRules proposing(@Nullable Declaration declaration) {
        return new LabelRules(declared, declaration, lifetime, closed);
    }

    public LabelRules with(Lifetime newLifetime) {
        return new LabelRules(declared, proposed, newLifetime, closed);
    }

    public LabelRules withClosed(boolean isClosed) {
        return new LabelRules(declared, proposed, lifetime, isClosed);
    }

    CatalogRow toRow(Label label) {
        Map<String, Object> fields = new TreeMap<>(Map.of("lifetime", lifetime.encode(), "closed", closed));
        if (declared != null) {
            fields.put("declared", declared.encode());
        }
        if (proposed != null) {
            fields.put("proposed", proposed.encode());
        }
        return new CatalogRow(CatalogRow.RULES, label.id(), 0, fields);
    }

    static LabelRules decode(Fields fields) {
        return new LabelRules(
                fields.values().containsKey("declared") ? Declaration.decode(fields.nested("declared")) : null,
                fields.values().containsKey("proposed") ? Declaration.decode(fields.nested("proposed")) : null,
                Lifetime.decode(fields.nested("lifetime")),
                fields.get("closed", Boolean.class));
    }
}
