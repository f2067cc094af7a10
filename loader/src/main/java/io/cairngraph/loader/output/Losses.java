package io.cairngraph.loader.output;

import io.cairngraph.catalog.Ids;
import io.cairngraph.loader.input.TextType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** What a format cannot hold: values that it holds in another form, and those that it would leave out. */
public final class Losses {
    private record Kind(String key, String what) {}

    private final Map<Kind, Long> changed = new LinkedHashMap<>();
    private final Map<Kind, Long> lost = new LinkedHashMap<>();

    public void changed(String key, String how) {
        changed.merge(new Kind(key, how), 1L, Long::sum);
    }

    public void lost(String key, String what) {
        lost.merge(new Kind(key, what), 1L, Long::sum);
    }

    /** Records what is lost in every format that writes an edge's ends as text and has no meta-properties. */
    public void surveyFlat(Element element) {
        if (!(element instanceof Vertex vertex)) {
            return;
        }
        vertex.properties()
                .forEachRemaining(property ->
                        property.properties().forEachRemaining(meta -> lost(property.key(), "meta-properties")));
        if (vertex.id() instanceof String text) {
            Object twin = Ids.spelledBy(text);
            if (twin != null
                    && twin.toString().equals(text)
                    && vertex.graph().vertices(twin).hasNext()) {
                lost("~id", "the difference between a text id and the number or UUID that it spells");
            }
        }
    }

    public List<String> changes() {
        return lines(changed);
    }

    public List<String> losses() {
        return lines(lost);
    }

    private static List<String> lines(Map<Kind, Long> counts) {
        return counts.entrySet().stream()
                .map(entry -> TextType.quote(entry.getKey().key()) + ": "
                        + entry.getKey().what() + " (" + entry.getValue() + ")")
                .toList();
    }
}
