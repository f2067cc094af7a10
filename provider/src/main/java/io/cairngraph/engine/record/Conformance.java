package io.cairngraph.engine.record;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.Declaration.KeyRule;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.LabelRules;
import io.cairngraph.catalog.Lifetime;
import io.cairngraph.codec.Conversions;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** Holds elements to their labels' rules. Each check throws {@link ConstraintException}, and needs no transaction. */
public final class Conformance {
    private Conformance() {}

    public static void check(Catalog catalog, VertexRecord vertex) {
        check(catalog, vertex.label(), vertex.properties(), keyId -> false, null, vertex.suppliedId());
    }

    public static void check(Catalog catalog, Label label, byte[] edgeRow, Label from, Label to) {
        check(
                catalog,
                label,
                EdgeRows.properties(label, edgeRow),
                keyId -> false,
                new Declaration.Join(from.id(), to.id()),
                EdgeRows.suppliedId(label, edgeRow));
    }

    /** Gives a new element's values, by key id, the defaults that they lack. */
    public static void addDefaults(Label label, Map<Integer, Object> values) {
        Declaration declaration = label.rules().newest();
        if (declaration != null) {
            declaration.keys().forEach((keyId, rule) -> values.computeIfAbsent(keyId, absent -> rule.defaultValue()));
        }
    }

    /** Values that are known to conform may be left out, and {@code hasUnlisted} then says that their key is there. */
    public static void check(
            Catalog catalog,
            Label label,
            List<Occurrence> properties,
            IntPredicate hasUnlisted,
            Declaration.@Nullable Join ends,
            @Nullable Object id) {
        checkLabel(catalog, label.kind(), label.name(), label);
        String subject =
                id == null ? "A " + label + " " + label.kind() : "The " + label + " " + label.kind() + " " + id;
        for (Declaration declaration : inForce(label)) {
            refuse(subject, problem(catalog, declaration, properties, hasUnlisted, ends));
        }
        properties.forEach(
                property -> refuse(subject, timeProblem(catalog, label, property.keyId(), property.value())));
    }

    /** Before a label enters the catalog. It is null if there is none of this name yet. */
    public static void checkLabel(Catalog catalog, ElementKind kind, String name, @Nullable Label label) {
        if (catalog.rules().space().strict() && (label == null || label.rules().newest() == null)) {
            throw new ConstraintException("The " + kind + " label " + name
                    + " is not declared, and the graph's schema is strict. Declare it first.");
        }
    }

    /** What can be told from one value, so that the step that writes it fails rather than the commit. */
    public static void checkValue(Catalog catalog, Label label, String key, Object value) {
        int keyId = catalog.keyId(key);
        String subject = "A " + label + " " + label.kind();
        Object converted = label.rules().convert(keyId, value);
        for (Declaration declaration : inForce(label)) {
            refuse(subject, valueProblem(catalog, declaration, keyId, key, converted));
        }
        refuse(subject, timeProblem(catalog, label, keyId, converted));
    }

    public static void checkEnds(Catalog catalog, Label label, Label from, Label to) {
        for (Declaration declaration : inForce(label)) {
            refuse("A " + label + " edge", endsProblem(catalog, declaration, new Declaration.Join(from.id(), to.id())));
        }
    }

    public static List<Declaration> inForce(Label label) {
        LabelRules rules = label.rules();
        List<Declaration> declarations = new ArrayList<>(2);
        if (rules.declared() != null) {
            declarations.add(rules.declared());
        }
        if (rules.proposed() != null) {
            declarations.add(rules.proposed());
        }
        return declarations;
    }

    private static void refuse(String subject, @Nullable String problem) {
        if (problem != null) {
            throw new ConstraintException(subject + " " + problem + ".");
        }
    }

    /** How an element first breaks a declaration, as the rest of a sentence that names the element. */
    public static @Nullable String problem(
            Catalog catalog,
            Declaration declaration,
            List<Occurrence> properties,
            IntPredicate hasUnlisted,
            Declaration.@Nullable Join ends) {
        Map<Integer, Set<Object>> seen = new HashMap<>();
        for (Occurrence property : properties) {
            String key = catalog.keyName(property.keyId());
            String problem = valueProblem(catalog, declaration, property.keyId(), key, property.value());
            if (problem != null) {
                return problem;
            }
            KeyRule rule = declaration.keys().get(property.keyId());
            if (rule != null) {
                Set<Object> values = seen.computeIfAbsent(property.keyId(), keyId -> new HashSet<>());
                if (rule.cardinality() == Cardinality.single && !values.isEmpty()) {
                    return severalValues(key);
                }
                if (rule.cardinality() != Cardinality.list && !values.add(property.value())) {
                    return "cannot have a value twice under " + key + ", which is declared as a set";
                }
            }
        }
        for (Map.Entry<Integer, KeyRule> rule : declaration.keys().entrySet()) {
            if (rule.getValue().required() && !seen.containsKey(rule.getKey()) && !hasUnlisted.test(rule.getKey())) {
                return "lacks the required key " + catalog.keyName(rule.getKey());
            }
        }
        return ends == null ? null : endsProblem(catalog, declaration, ends);
    }

    static String severalValues(String key) {
        return "cannot have several values under " + key + ", which is declared as single";
    }

    private static @Nullable String valueProblem(
            Catalog catalog, Declaration declaration, int keyId, String key, Object value) {
        KeyRule rule = declaration.keys().get(keyId);
        if (rule == null) {
            return declaration.strict() || catalog.rules().space().strict()
                    ? "cannot have the key " + key + ", which its strict schema does not declare"
                    : null;
        }
        ValueType type = rule.type();
        return type == null || type == ValueType.of(value)
                ? null
                : "cannot have a value of type " + ValueType.of(value).title() + " under " + key
                        + ", which is declared as " + type.title();
    }

    /** Silently never expiring would be the worse answer to a time that is given as text. */
    private static @Nullable String timeProblem(Catalog catalog, Label label, int keyId, Object value) {
        Lifetime.Term term = label.rules().lifetime().term();
        return term == null
                        || term.countsFromWrite()
                        || term.keyId() != keyId
                        || Conversions.isTime(ValueType.of(value))
                ? null
                : "cannot have a value of type " + ValueType.of(value).title() + " under " + catalog.keyName(keyId)
                        + ", which its TTL counts from: give a datetime or a number";
    }

    private static @Nullable String endsProblem(Catalog catalog, Declaration declaration, Declaration.Join ends) {
        return declaration.ends().isEmpty() || declaration.ends().contains(ends)
                ? null
                : "cannot lead from " + catalog.label(ends.from()) + " to " + catalog.label(ends.to())
                        + ", which are not among its declared ends";
    }
}
