package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Numbers;
import java.lang.reflect.InvocationTargetException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.CardinalityValueTraversal;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceVertex;
import org.apache.tinkerpop.gremlin.util.DatetimeHelper;
import org.jspecify.annotations.Nullable;

/** What a script calls with no value before the dot: predicates, anonymous steps, and the makers of values. */
final class Functions {
    static final Set<String> NAMES = Set.of(
            ("datetime DateTime Date UUID randomUUID fromString currentTimeMillis single list set asList ArrayList HashSet"
                            + " LinkedHashSet HashMap LinkedHashMap BigDecimal BigInteger Vertex ReferenceVertex traversal")
                    .split(" "));

    private Functions() {}

    /** A call after a type's name, such as {@code P.gt(1)} or {@code __.not(out())}. */
    static Object call(Names.Type type, Step step) {
        String name = step.name();
        Set<String> members = members(type);
        if (type.name().equals("__") && (members.contains(name) || name.equals("store"))) {
            return Draft.anonymous(step);
        } else if (!members.contains(name)) {
            throw step.mistake(Vocabulary.noSuchMember(type.name(), name, members));
        }
        return call(step);
    }

    static Set<String> members(Names.Type type) {
        return switch (type.name()) {
            case "__" -> Overloads.STEPS.names();
            case "P", "TextP" -> Overloads.PREDICATES.names();
            case "Text" -> JanusText.NAMES;
            case "UUID" -> Set.of("randomUUID", "fromString");
            case "System" -> Set.of("currentTimeMillis");
            case "Arrays" -> Set.of("asList");
            case "Cardinality" -> Set.of("single", "list", "set");
            default -> Set.of();
        };
    }

    static Object call(Step step) {
        String name = step.name();
        boolean negatesPredicate = step.is("not", 1) && step.argument(0) instanceof P;
        if (!negatesPredicate && (Overloads.STEPS.has(name) || name.equals("store"))) {
            return Draft.anonymous(step);
        }
        Optional<StrategySpec> strategy = StrategySpec.named(name);
        if (strategy.isPresent()) {
            return step.arguments().isEmpty() ? strategy.get() : strategy.get().with(step.only(Map.class));
        }
        List<@Nullable Object> values = Values.copyEach(
                step.arguments(), value -> value instanceof P<?> p ? p.clone() : Translator.plain(value, step));
        Step plain = new Step(name, values, step.place());
        try {
            return Overloads.PREDICATES.has(name) ? Overloads.PREDICATES.call(null, plain) : make(plain);
        } catch (InvocationTargetException e) {
            throw Translator.refusal(step, null, e);
        } catch (DateTimeParseException e) {
            throw step.mistake(
                    "This is not a time. Write it as ISO 8601, such as '2024-05-01' or '2024-05-01T12:00:00Z'.");
        } catch (IllegalArgumentException e) {
            throw step.mistake(name + "() was refused: " + e.getMessage() + ".");
        }
    }

    private static Object make(Step step) {
        boolean bare = step.arguments().isEmpty();
        return switch (step.name()) {
            case "datetime", "DateTime" ->
                bare ? DatetimeHelper.datetime() : DatetimeHelper.parse(step.only(String.class));
            case "Date" ->
                time(bare ? System.currentTimeMillis() : step.only(Number.class).longValue());
            case "currentTimeMillis" -> System.currentTimeMillis();
            case "UUID", "randomUUID", "fromString" ->
                bare ? UUID.randomUUID() : UUID.fromString(step.only(String.class));
            case "single", "list", "set" -> {
                if (step.arguments().size() != 1) {
                    throw step.mistake(step.name() + "() takes one value.");
                }
                yield new CardinalityValueTraversal(Cardinality.valueOf(step.name()), step.argument(0));
            }
            case "asList" -> step.arguments();
            case "ArrayList" -> new ArrayList<Object>(items(step));
            case "HashSet", "LinkedHashSet" -> new LinkedHashSet<Object>(items(step));
            case "HashMap", "LinkedHashMap" -> bare ? new LinkedHashMap<>() : step.only(Map.class);
            case "BigDecimal" -> Numbers.read(step.only(Object.class) + "m", false, step.place());
            case "BigInteger" ->
                Numbers.read(
                        step.only(Object.class).toString().replaceFirst("^0+(?=.)", "") + "n", false, step.place());
            case "Vertex", "ReferenceVertex" -> {
                if (step.arguments().size() != 2) {
                    throw step.mistake(step.name() + "() takes an id and a label.");
                }
                yield new ReferenceVertex(step.argument(0), String.valueOf(step.argument(1)));
            }
            case "traversal" -> new Names.Type("traversal()");
            default -> {
                if (!JanusText.NAMES.contains(step.name())) {
                    throw step.mistake(step.name() + "() needs something before it, as in g.V().toList().");
                }
                yield JanusText.of(step.name(), step.only(String.class));
            }
        };
    }

    /** Times are of one type, so that those from {@code new Date()}, {@code datetime()} and drivers compare. */
    private static OffsetDateTime time(long milliseconds) {
        return Instant.ofEpochMilli(milliseconds).atOffset(ZoneOffset.UTC);
    }

    private static Collection<?> items(Step step) {
        return step.arguments().isEmpty() ? List.of() : step.only(Collection.class);
    }
}
