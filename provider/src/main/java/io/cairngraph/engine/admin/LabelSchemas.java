package io.cairngraph.engine.admin;

import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PropertySchema;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.Declaration.KeyRule;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Conversions;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.tx.Access;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;

/** Translates between the schemas that users write, by name, and the catalog's declarations, by id. */
public final class LabelSchemas {
    private LabelSchemas() {}

    public static ElementKind kindOf(LabelSchema schema) {
        return ElementKind.of(schema.isOnEdges());
    }

    /** Throws {@link IllegalArgumentException} if no label can be like this, whatever the graph holds. */
    public static void validate(LabelSchema schema) {
        ElementHelper.validateLabel(schema.label());
        if (!schema.isOnEdges()
                && (schema.multiplicity() != Multiplicity.MULTI
                        || !schema.ends().isEmpty())) {
            throw new IllegalArgumentException(
                    "Cannot declare " + schema.label() + ": only an edge label has a multiplicity and ends.");
        }
        for (LabelSchema.Ends ends : schema.ends()) {
            ElementHelper.validateLabel(ends.from());
            ElementHelper.validateLabel(ends.to());
        }
        Set<String> keys = new HashSet<>();
        for (PropertySchema property : schema.properties()) {
            ElementHelper.validateProperty(property.key(), true);
            if (!keys.add(property.key())) {
                throw invalid(schema, property, "it is declared twice");
            }
            ruleOf(schema, property);
        }
    }

    /** Enters the names of its keys and ends in the catalog. */
    static Declaration resolve(Catalog catalog, LabelSchema schema) {
        validate(schema);
        Map<Integer, KeyRule> keys = new LinkedHashMap<>();
        schema.properties().forEach(property -> keys.put(catalog.ensureKey(property.key()), ruleOf(schema, property)));
        Set<Declaration.Join> joins = new LinkedHashSet<>();
        for (LabelSchema.Ends ends : schema.ends()) {
            joins.add(new Declaration.Join(
                    catalog.ensureLabel(ElementKind.VERTEX, ends.from()).id(),
                    catalog.ensureLabel(ElementKind.VERTEX, ends.to()).id()));
        }
        return new Declaration(keys, schema.multiplicity(), joins, schema.strict());
    }

    private static KeyRule ruleOf(LabelSchema schema, PropertySchema property) {
        ValueType type =
                ValueType.ofClass(MethodType.methodType(property.type()).wrap().returnType());
        if (type == null && property.type() != Object.class) {
            throw invalid(schema, property, "values of " + property.type().getName() + " cannot be stored");
        }
        if (property.cardinality() != Cardinality.single && (schema.isOnEdges() || property.defaultValue() != null)) {
            throw invalid(schema, property, "only a vertex's key without a default can be a list or a set");
        }
        Object value = property.defaultValue();
        if (value != null) {
            // A schema file could not say which class an untyped default has.
            if (type == null || !canBeDefault(type)) {
                throw invalid(
                        schema, property, "a default needs the type boolean, string, uuid, datetime or a number's");
            }
            value = Conversions.convert(value, type);
            if (!type.javaClass().isInstance(value)) {
                throw invalid(schema, property, "its default " + value + " is no " + type.title());
            }
            if ((value instanceof Double || value instanceof Float)
                    && !Double.isFinite(((Number) value).doubleValue())) {
                throw invalid(schema, property, "its default must be finite");
            }
            if (value.equals(-0.0) || value.equals(-0.0f)) {
                // JSON's numbers have no negative zero.
                value = Conversions.convert(0, type);
            }
        }
        return new KeyRule(type, property.required(), value, property.cardinality());
    }

    private static boolean canBeDefault(ValueType type) {
        return switch (type) {
            case BOOLEAN, STRING, UUID, OFFSET_DATE_TIME -> true;
            default -> Conversions.isNumber(type);
        };
    }

    private static IllegalArgumentException invalid(LabelSchema schema, PropertySchema property, String cause) {
        return new IllegalArgumentException(
                "Cannot declare the key " + property.key() + " of " + schema.label() + ": " + cause + ".");
    }

    /** A label's declaration, without the keys and ends that are hidden from the caller. */
    public static Optional<LabelSchema> of(Catalog catalog, Label label, Access access) {
        Declaration declaration = label.rules().declared();
        if (declaration == null) {
            return Optional.empty();
        }
        List<PropertySchema> properties = new ArrayList<>();
        declaration
                .keys()
                .forEach((keyId, rule) -> properties.add(new PropertySchema(
                        catalog.keyName(keyId),
                        rule.type() == null ? Object.class : rule.type().javaClass(),
                        rule.required(),
                        rule.defaultValue(),
                        rule.cardinality())));
        properties.removeIf(property -> !access.sees(label, property.key()));
        List<LabelSchema.Ends> ends = declaration.ends().stream()
                .filter(join -> access.sees(catalog.label(join.from())) && access.sees(catalog.label(join.to())))
                .map(join -> new LabelSchema.Ends(
                        catalog.label(join.from()).name(),
                        catalog.label(join.to()).name()))
                .toList();
        return Optional.of(new LabelSchema(
                label.kind() == ElementKind.EDGE,
                label.name(),
                properties,
                declaration.multiplicity(),
                ends,
                declaration.strict()));
    }
}
