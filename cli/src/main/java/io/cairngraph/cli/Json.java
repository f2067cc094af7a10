package io.cairngraph.cli;

import java.util.Map;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.type.TypeReference;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** The commands' mapper, in a class of its own so that only those that need it pay for making it. */
final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    /** A script's parameters as a server reads them, with every integer a long. */
    static Map<String, Object> parameters(String object) throws JsonProcessingException {
        return MAPPER.readerFor(new TypeReference<Map<String, Object>>() {})
                .with(DeserializationFeature.USE_LONG_FOR_INTS)
                .readValue(object);
    }
}
