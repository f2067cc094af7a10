package io.cairngraph.cli;

import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** The commands' mapper, in a class of its own so that only those that need it pay for making it. */
final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}
}
