package io.cairngraph.server.format;

import io.cairngraph.server.query.KnownClasses;
import io.cairngraph.server.query.RequestException;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.structure.io.graphson.AbstractObjectDeserializer;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.databind.BeanDescription;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationConfig;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationContext;
import org.apache.tinkerpop.shaded.jackson.databind.JsonDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.deser.BeanDeserializerModifier;
import org.apache.tinkerpop.shaded.jackson.databind.jsontype.TypeDeserializer;
import org.apache.tinkerpop.shaded.jackson.databind.module.SimpleModule;

/** Reads GraphSON from strangers: no value loads a class, resolves a name or stands for more than its bytes. */
final class GraphSonRequests extends SimpleModule {
    private static final long serialVersionUID = 1;

    GraphSonRequests() {
        super("cairn-requests");
        addDeserializer(BulkSet.class, new Reader<BulkSet<?>>(text -> {
            throw Formats.bulkSetRefused();
        }));
        addDeserializer(Class.class, new Reader<Class<?>>(KnownClasses::named));
        addDeserializer(InetAddress.class, new Reader<>(GraphSonRequests::address));
        setDeserializerModifier(new Strategies());
    }

    private static InetAddress address(String text) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(text);
        if (address == null) {
            throw RequestException.invalid(
                    "An InetAddress must be an IP address in digits. The server looks up no names.");
        }
        return address;
    }

    private static final class Reader<T> extends JsonDeserializer<T> {
        private final Function<String, T> fromText;

        Reader(Function<String, T> fromText) {
            this.fromText = fromText;
        }

        @Override
        public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return fromText.apply(parser.getText());
        }

        @Override
        public T deserializeWithType(JsonParser parser, DeserializationContext context, TypeDeserializer types)
                throws IOException {
            return deserialize(parser, context);
        }
    }

    /** Before 3.8 a strategy was its bare settings; since then they are under {@code conf}, beside its class's name. */
    private static final class Strategies extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription type, JsonDeserializer<?> deserializer) {
            if (!TraversalStrategy.class.isAssignableFrom(type.getBeanClass())
                    || !(deserializer instanceof AbstractObjectDeserializer<?> current)) {
                return deserializer;
            }
            return new AbstractObjectDeserializer<>(Object.class) {
                @Override
                public Object createObject(Map<String, Object> fields) {
                    Map<String, Object> known = new HashMap<>(Map.of("conf", fields.getOrDefault("conf", fields)));
                    if (type.getBeanClass() == TraversalStrategyProxy.class) {
                        known.put(
                                "fqcn",
                                KnownClasses.named(String.valueOf(fields.get("fqcn")))
                                        .getName());
                    }
                    return Formats.check((TraversalStrategyProxy<?>) current.createObject(known));
                }
            };
        }
    }
}
