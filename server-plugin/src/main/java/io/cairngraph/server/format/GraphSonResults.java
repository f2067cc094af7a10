package io.cairngraph.server.format;

import java.io.IOException;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.BeanProperty;
import org.apache.tinkerpop.shaded.jackson.databind.JavaType;
import org.apache.tinkerpop.shaded.jackson.databind.JsonMappingException;
import org.apache.tinkerpop.shaded.jackson.databind.JsonSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.SerializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.SerializerProvider;
import org.apache.tinkerpop.shaded.jackson.databind.jsontype.TypeSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.ser.BeanSerializerModifier;
import org.apache.tinkerpop.shaded.jackson.databind.ser.ContextualSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.ser.ResolvableSerializer;
import org.apache.tinkerpop.shaded.jackson.databind.type.ArrayType;
import org.apache.tinkerpop.shaded.jackson.databind.type.CollectionType;
import org.apache.tinkerpop.shaded.jackson.databind.type.MapType;

/** Passes each value of a result, however deep it lies, through a {@link Dialect} before it is written as GraphSON. */
final class GraphSonResults extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    private final transient Dialect dialect;

    GraphSonResults(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public JsonSerializer<?> modifySerializer(
            SerializationConfig config, BeanDescription bean, JsonSerializer<?> usual) {
        return new Adapting<>(usual);
    }

    @Override
    public JsonSerializer<?> modifyEnumSerializer(
            SerializationConfig config, JavaType type, BeanDescription bean, JsonSerializer<?> usual) {
        return new Adapting<>(usual);
    }

    @Override
    public JsonSerializer<?> modifyArraySerializer(
            SerializationConfig config, ArrayType type, BeanDescription bean, JsonSerializer<?> usual) {
        return new Adapting<>(usual);
    }

    @Override
    public JsonSerializer<?> modifyCollectionSerializer(
            SerializationConfig config, CollectionType type, BeanDescription bean, JsonSerializer<?> usual) {
        return new Adapting<>(usual);
    }

    @Override
    public JsonSerializer<?> modifyMapSerializer(
            SerializationConfig config, MapType type, BeanDescription bean, JsonSerializer<?> usual) {
        return new Adapting<>(usual);
    }

    private final class Adapting<T> extends JsonSerializer<T> implements ContextualSerializer, ResolvableSerializer {
        private final JsonSerializer<T> usual;

        Adapting(JsonSerializer<T> usual) {
            this.usual = usual;
        }

        @Override
        public void serialize(T value, JsonGenerator json, SerializerProvider provider) throws IOException {
            if (!writeAdapted(value, json, provider)) {
                usual.serialize(value, json, provider);
            }
        }

        @Override
        public void serializeWithType(T value, JsonGenerator json, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            if (!writeAdapted(value, json, provider)) {
                usual.serializeWithType(value, json, provider, types);
            }
        }

        private boolean writeAdapted(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
            Object adapted = dialect.adapt(value);
            if (adapted != value) {
                provider.defaultSerializeValue(adapted, json);
            }
            return adapted != value;
        }

        @Override
        public JsonSerializer<?> createContextual(SerializerProvider provider, BeanProperty property)
                throws JsonMappingException {
            return usual instanceof ContextualSerializer contextual
                    ? new Adapting<>(contextual.createContextual(provider, property))
                    : this;
        }

        @Override
        public void resolve(SerializerProvider provider) throws JsonMappingException {
            if (usual instanceof ResolvableSerializer resolvable) {
                resolvable.resolve(provider);
            }
        }
    }
}
