package io.cairngraph.server.access;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** Where users are kept, as one JSON text that other processes may replace at any time. */
abstract class UserStore implements AutoCloseable {
    static final Object ABSENT = "absent";

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Differs whenever the users have changed. */
    abstract Object version();

    abstract Map<String, User> read();

    /** Changes nothing if {@code change} throws. It may run twice. */
    abstract void update(Consumer<Map<String, User>> change);

    @Override
    public void close() {}

    static Map<String, User> decode(byte[] json, Object place) {
        Map<String, User> users = new TreeMap<>();
        try {
            for (User user : JSON.readValue(json, User[].class)) {
                users.put(user.name(), user);
            }
            return users;
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(place + " is damaged: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] encode(Map<String, User> users) {
        try {
            return JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(users.values());
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
