package io.cairngraph.server.query;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.Tree;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.util.GremlinValueComparator;
import org.apache.tinkerpop.gremlin.util.NumberHelper;
import org.jspecify.annotations.Nullable;

/** The methods of Java and Groovy that a script may call on a result. Each is written out: none is found by reflection. */
final class ValueMethods {
    static final Set<String> NAMES = Set.of(
            ("toString getClass size isEmpty get first last contains join sort unique withIndex indexed uniqueSize asBulk keySet entrySet"
                            + " containsKey getKey getValue isPresent orElse objects labels getObjectsAtDepth getLeafObjects"
                            + " toUpperCase toLowerCase toInteger toLong toDouble intValue longValue doubleValue getTime negate")
                    .split(" "));

    private ValueMethods() {}

    static @Nullable Object call(@Nullable Object receiver, Step step) {
        if (receiver == null) {
            throw step.mistake("The value before " + step.name() + "() is null.");
        } else if (step.is("toString", 0)) {
            return receiver.toString();
        } else if (step.is("getClass", 0)) {
            return receiver.getClass().toString();
        } else if (receiver instanceof Element
                || receiver instanceof Property
                || receiver instanceof Graph
                || receiver instanceof Graph.Variables) {
            return GraphMethods.call(receiver, step);
        } else if (receiver instanceof P<?> predicate) {
            return ofPredicate(predicate.clone(), step);
        } else if (receiver instanceof Collection<?> items) {
            return ofCollection(items, step);
        } else if (receiver instanceof Map<?, ?> map) {
            return ofMap(map, step);
        } else if (receiver instanceof Path path) {
            return ofPath(path, step);
        } else if (receiver instanceof Optional<?> optional) {
            return ofOptional(optional, step);
        }
        return ofScalar(receiver, step);
    }

    /** A method's name with its number of arguments, to switch on. */
    static String signature(Step step) {
        return step.name() + "/" + step.arguments().size();
    }

    static RuntimeException absent(Object receiver, Step step) {
        String advice = Overloads.STEPS.has(step.name())
                ? " To go on with steps, start from it: g." + (receiver instanceof Element ? "V" : "inject") + "(x)."
                        + step.name() + "()."
                : "";
        return step.mistake("This %s has no method %s() with %d arguments.%s"
                .formatted(
                        Overloads.describeValue(receiver),
                        step.name(),
                        step.arguments().size(),
                        advice));
    }

    /** Groovy's {@code x.name}: a map's entry, or a method without its brackets. */
    static @Nullable Object field(@Nullable Object receiver, Step field) {
        if (receiver instanceof Map<?, ?> map) {
            return map.get(field.name());
        }
        return switch (field.name()) {
            case "class" -> call(receiver, field.renamed("getClass"));
            case "time" -> call(receiver, field.renamed("getTime"));
            case "id", "label", "key", "value", "size" -> call(receiver, field);
            default ->
                throw field.mistake("This " + Overloads.describeValue(receiver) + " has no field " + field.name() + "."
                        + (receiver instanceof Element ? " Read a property with value('" + field.name() + "')." : ""));
        };
    }

    /** Groovy's {@code x[i]}, {@code x[i, j]} and {@code x[i..j]}. A negative index counts from the end. */
    static @Nullable Object index(@Nullable Object receiver, Step index) {
        if (receiver instanceof Map<?, ?> map && index.arguments().size() == 1) {
            return map.get(index.argument(0));
        } else if (receiver instanceof Path path) {
            return index.arguments().size() == 1 && index.argument(0) instanceof String
                    ? ofPath(path, index.renamed("get"))
                    : index(path.objects(), index);
        } else if (receiver instanceof String text) {
            StringBuilder chosen = new StringBuilder();
            positions(index, text.length(), true).forEach(at -> chosen.append(text.charAt(at)));
            return chosen.toString();
        } else if (receiver instanceof Collection<?> items) {
            List<?> list = items instanceof List<?> itself ? itself : new ArrayList<>(items);
            boolean single = index.arguments().size() == 1 && index.argument(0) instanceof Number;
            List<@Nullable Object> chosen = new ArrayList<>();
            positions(index, list.size(), !single).forEach(at -> chosen.add(at < list.size() ? list.get(at) : null));
            return single ? chosen.get(0) : chosen;
        }
        throw index.mistake("This " + Overloads.describeValue(receiver) + " cannot be indexed so.");
    }

    private static List<Integer> positions(Step index, int size, boolean mustExist) {
        List<Integer> positions = new ArrayList<>();
        Values.walk(index.arguments(), value -> {
            Long at = Overloads.whole(value);
            if (at != null && at >= -size && (at < size || !mustExist)) {
                positions.add((int) (at < 0 ? at + size : Math.min(at, size)));
            } else if (!(value instanceof List)) {
                throw index.mistake("An index is an integer below the size, which is " + size + ".");
            }
        });
        return positions;
    }

    /** Groovy's {@code x as Type} and Java's {@code (type) x}. The step's name is the type. */
    static @Nullable Object cast(@Nullable Object value, Step type) {
        String name = type.name().toLowerCase(Locale.ROOT);
        if (value instanceof Collection<?> items && name.matches("(linked)?(hash)?set|(array)?list")) {
            return name.endsWith("set") ? new LinkedHashSet<>(items) : new ArrayList<>(items);
        } else if (name.equals("string")) {
            return value == null ? null : value.toString();
        } else if (value instanceof Map && name.equals("map")) {
            return value;
        }
        Number number = value instanceof String text ? parse(text, name, type) : value instanceof Number n ? n : null;
        if (number != null && name.matches("byte|short|int|integer|long|float|double|bigdecimal")) {
            return switch (name) {
                case "byte" -> number.byteValue();
                case "short" -> number.shortValue();
                case "int", "integer" -> number.intValue();
                case "long" -> number.longValue();
                case "float" -> number.floatValue();
                case "double" -> number.doubleValue();
                default -> new BigDecimal(number.toString());
            };
        }
        throw type.mistake("This " + Overloads.describeValue(value) + " cannot be made a " + type.name() + ".");
    }

    private static Number parse(String text, String type, Step step) {
        try {
            return switch (type) {
                case "int", "integer" -> Integer.valueOf(text.strip());
                case "long" -> Long.valueOf(text.strip());
                case "float", "double" -> Double.valueOf(text);
                default -> throw new NumberFormatException();
            };
        } catch (NumberFormatException e) {
            throw step.mistake("This string is not a number of the type " + type + ".");
        }
    }

    private static <V> Object ofPredicate(P<V> predicate, Step step) {
        if (step.is("negate", 0)) {
            return predicate.negate();
        } else if (!step.is("and", 1) && !step.is("or", 1)) {
            throw absent(predicate, step);
        }
        @SuppressWarnings("unchecked") // A predicate's type parameter is erased.
        Predicate<V> other = (Predicate<V>) step.only(P.class);
        return step.name().equals("and") ? predicate.and(other) : predicate.or(other);
    }

    private static @Nullable Object ofCollection(Collection<?> items, Step step) {
        return switch (signature(step)) {
            case "size/0" -> items.size();
            case "isEmpty/0" -> items.isEmpty();
            case "hasNext/0" -> !items.isEmpty();
            case "toList/0" -> new ArrayList<>(items);
            case "toSet/0" -> new LinkedHashSet<>(items);
            case "contains/1" -> items.contains(step.argument(0));
            case "get/1" -> item(items, step);
            case "first/0" -> item(items, step.as("first", 0));
            case "last/0" -> item(items, step.as("last", -1));
            case "join/1" -> {
                StringJoiner joined = new StringJoiner(step.only(String.class));
                items.forEach(item -> {
                    Values.checkInterrupt();
                    joined.add(String.valueOf(item));
                });
                yield joined.toString();
            }
            case "max/0" -> items.isEmpty() ? null : Collections.max(items, GremlinValueComparator.ORDERABILITY);
            case "min/0" -> items.isEmpty() ? null : Collections.min(items, GremlinValueComparator.ORDERABILITY);
            case "sum/0" ->
                items.stream()
                        .map(item -> step.as("sum", item).only(Number.class))
                        .reduce(NumberHelper::add)
                        .orElse(null);
            case "sort/0", "unique/0" -> rearrange(items, step);
            case "withIndex/0", "withIndex/1", "indexed/0", "indexed/1" -> numbered(items, step);
            case "reverse/0" -> {
                List<?> reversed = new ArrayList<>(items);
                Collections.reverse(reversed);
                yield reversed;
            }
            case "uniqueSize/0", "asBulk/0" -> {
                if (!(items instanceof BulkSet<?> bulk)) {
                    throw absent(items, step);
                }
                yield step.name().equals("asBulk") ? bulk.asBulk() : (Object) bulk.uniqueSize();
            }
            default -> throw absent(items, step);
        };
    }

    private static @Nullable Object item(Collection<?> items, Step step) {
        positions(step, items.size(), true);
        return index(items, step.as(step.name(), step.only(Number.class)));
    }

    /** Pairs of an item and its number, or for {@code indexed()} of the number and the item. */
    private static List<List<@Nullable Object>> numbered(Collection<?> items, Step step) {
        int number = step.arguments().isEmpty() ? 0 : step.only(Number.class).intValue();
        List<List<@Nullable Object>> pairs = new ArrayList<>();
        for (Object item : items) {
            pairs.add(step.name().equals("indexed") ? Arrays.asList(number++, item) : Arrays.asList(item, number++));
        }
        return pairs;
    }

    /** As in Groovy, these change a list itself. */
    private static List<?> rearrange(Collection<?> items, Step step) {
        List<?> list = items instanceof ArrayList<?> itself ? itself : new ArrayList<>(items);
        if (step.name().equals("sort")) {
            list.sort(GremlinValueComparator.ORDERABILITY);
        } else {
            Set<Object> seen = new TreeSet<>(GremlinValueComparator.ORDERABILITY);
            list.removeIf(item -> !seen.add(item));
        }
        return list;
    }

    private static @Nullable Object ofMap(Map<?, ?> map, Step step) {
        if (map instanceof Tree<?> tree && step.is("getLeafObjects", 0)) {
            return tree.getLeafObjects();
        } else if (map instanceof Tree<?> tree && step.is("getObjectsAtDepth", 1)) {
            return tree.getObjectsAtDepth(step.only(Number.class).intValue());
        }
        return switch (signature(step)) {
            case "size/0" -> map.size();
            case "isEmpty/0" -> map.isEmpty();
            case "get/1" -> map.get(step.argument(0));
            case "containsKey/1" -> map.containsKey(step.argument(0));
            case "keySet/0" -> new LinkedHashSet<>(map.keySet());
            case "values/0" -> new ArrayList<>(map.values());
            case "entrySet/0" -> new ArrayList<>(map.entrySet());
            default -> throw absent(map, step);
        };
    }

    private static @Nullable Object ofPath(Path path, Step step) {
        if (step.is("get", 1) && step.argument(0) instanceof String label) {
            if (!path.hasLabel(label)) {
                throw step.mistake("The path has no step with this label.");
            }
            return path.get(label);
        }
        return switch (signature(step)) {
            case "objects/0" -> new ArrayList<>(path.objects());
            case "labels/0" -> new ArrayList<>(path.labels());
            default -> ofCollection(new ArrayList<>(path.objects()), step);
        };
    }

    private static @Nullable Object ofOptional(Optional<?> optional, Step step) {
        return switch (signature(step)) {
            case "isPresent/0" -> optional.isPresent();
            case "isEmpty/0" -> optional.isEmpty();
            case "orElse/1" -> optional.isPresent() ? optional.get() : step.argument(0);
            case "get/0" -> optional.orElseThrow(() -> step.mistake("get() found no result."));
            default -> throw absent(optional, step);
        };
    }

    private static @Nullable Object ofScalar(Object value, Step step) {
        if (value instanceof Map.Entry<?, ?> entry) {
            return switch (signature(step)) {
                case "key/0", "getKey/0" -> entry.getKey();
                case "value/0", "getValue/0" -> entry.getValue();
                default -> throw absent(entry, step);
            };
        } else if (value instanceof OffsetDateTime time && step.is("getTime", 0)) {
            return time.toInstant().toEpochMilli();
        }
        return switch (signature(step)) {
            case "toInteger/0", "intValue/0" -> cast(value, step.renamed("int"));
            case "toLong/0", "longValue/0" -> cast(value, step.renamed("long"));
            case "toDouble/0", "doubleValue/0" -> cast(value, step.renamed("double"));
            default -> {
                if (!(value instanceof String text)) {
                    throw absent(value, step);
                }
                yield ofString(text, step);
            }
        };
    }

    private static Object ofString(String text, Step step) {
        return switch (signature(step)) {
            case "size/0", "length/0" -> text.length();
            case "isEmpty/0" -> text.isEmpty();
            case "contains/1" -> text.contains(step.only(String.class));
            case "toUpperCase/0" -> text.toUpperCase(Locale.ROOT);
            case "toLowerCase/0" -> text.toLowerCase(Locale.ROOT);
            case "trim/0" -> text.trim();
            default -> throw absent(text, step);
        };
    }
}
