package io.cairngraph.server.format;

import io.cairngraph.server.query.JanusText;
import io.cairngraph.server.query.RequestException;
import java.io.IOException;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.io.graphson.TinkerPopJacksonModule;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.util.JsonParserSequence;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.deser.BeanDeserializerModifier;
import org.apache.tinkerpop.shaded.jackson.databind.deser.std.DelegatingDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.util.TokenBuffer;
import org.jspecify.annotations.Nullable;

/** JanusGraph's text predicates in GraphSON: as its client libraries send them, and as a plain {@code P} of that name. */
final class JanusPredicates extends TinkerPopJacksonModule {
    private static final long serialVersionUID = 1;
    private static final String NAME = "predicate";

    JanusPredicates() {
        super("cairn-janusgraph");
        setDeserializerModifier(new Predicates());
    }

    static P<Object> of(String name, @Nullable Object operand) {
        if (!JanusText.NAMES.contains(name) || !(operand instanceof String text)) {
            throw RequestException.invalid(
                    "Of JanusGraph's predicates, only those for text are known, and each takes one string. This is "
                            + name + ".");
        }
        return JanusText.of(name, text);
    }

    @Override
    @SuppressWarnings("rawtypes") // TinkerPop's signature.
    public Map<Class, String> getTypeDefinitions() {
        return Map.of(P.class, "JanusGraphP");
    }

    @Override
    public String getTypeNamespace() {
        return "janusgraph";
    }

    private static final class Predicates extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription type, JsonDeserializer<?> usual) {
            return P.class.isAssignableFrom(type.getBeanClass()) ? new ByName(usual) : usual;
        }
    }

    /** Looks at the name, which every driver writes first, and leaves all other predicates to TinkerPop. */
    private static final class ByName extends DelegatingDeserializer {
        private static final long serialVersionUID = 1;

        ByName(JsonDeserializer<?> usual) {
            super(usual);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> usual) {
            return new ByName(usual);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            TokenBuffer seen = new TokenBuffer(parser, context);
            seen.copyCurrentEvent(parser);
            boolean named = NAME.equals(parser.nextFieldName());
            seen.copyCurrentEvent(parser);
            if (named) {
                String name = String.valueOf(parser.nextTextValue());
                if (JanusText.NAMES.contains(name)) {
                    parser.nextFieldName();
                    P<Object> predicate = of(name, parser.nextTextValue());
                    parser.nextToken();
                    return predicate;
                }
                seen.copyCurrentEvent(parser);
            }
            JsonParser again = JsonParserSequence.createFlattened(false, seen.asParser(), parser);
            again.nextToken();
            return super.deserialize(again, context);
        }
    }
}
