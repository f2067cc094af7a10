package io.cairngraph;

import java.util.List;
import java.util.stream.Stream;

/**
 * The declared schema of one label.
 *
 * <pre>{@code
 * LabelSchema.ofVertices("person").with(PropertySchema.of("name", String.class).asRequired()).with("age", Integer.class)
 * LabelSchema.ofEdges("mother").joining("person", "person").withMultiplicity(Multiplicity.MANY2ONE)
 * }</pre>
 *
 * @param ends the pairs of vertex labels that an edge may join; any, if there are none
 * @param strict whether keys that are not declared are refused
 */
public record LabelSchema(
        boolean isOnEdges,
        String label,
        List<PropertySchema> properties,
        Multiplicity multiplicity,
        List<Ends> ends,
        boolean strict) {
    /** The labels of an edge's source and target. */
    public record Ends(String from, String to) {}

    public LabelSchema {
        properties = List.copyOf(properties);
        ends = List.copyOf(ends);
    }

    public static LabelSchema ofVertices(String label) {
        return new LabelSchema(false, label, List.of(), Multiplicity.MULTI, List.of(), false);
    }

    public static LabelSchema ofEdges(String label) {
        return new LabelSchema(true, label, List.of(), Multiplicity.MULTI, List.of(), false);
    }

    public LabelSchema with(String key, Class<?> type) {
        return with(PropertySchema.of(key, type));
    }

    /** Adds a property, in place of any that has its key. */
    public LabelSchema with(PropertySchema property) {
        Stream<PropertySchema> others =
                properties.stream().filter(other -> !other.key().equals(property.key()));
        return new LabelSchema(
                isOnEdges, label, Stream.concat(others, Stream.of(property)).toList(), multiplicity, ends, strict);
    }

    public LabelSchema withMultiplicity(Multiplicity newMultiplicity) {
        return new LabelSchema(isOnEdges, label, properties, newMultiplicity, ends, strict);
    }

    /** Allows one more pair of ends. */
    public LabelSchema joining(String from, String to) {
        List<Ends> more =
                Stream.concat(ends.stream(), Stream.of(new Ends(from, to))).toList();
        return new LabelSchema(isOnEdges, label, properties, multiplicity, more, strict);
    }

    public LabelSchema asStrict() {
        return new LabelSchema(isOnEdges, label, properties, multiplicity, ends, true);
    }
}
