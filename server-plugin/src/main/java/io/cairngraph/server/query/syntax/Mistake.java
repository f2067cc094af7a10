package io.cairngraph.server.query.syntax;

import org.jspecify.annotations.Nullable;

/** Something wrong in what the user wrote. The message says what to write instead, and shows the place in a script. */
public final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Span place;

    /** @param place null for bytecode, which has no text */
    public Mistake(@Nullable Span place, String sentences) {
        this(place, sentences, null);
    }

    public Mistake(@Nullable Span place, String sentences, @Nullable Throwable cause) {
        super(place == null ? sentences : sentences + " " + place.show(), cause, false, false);
        this.place = place;
    }

    public @Nullable Span place() {
        return place;
    }
}
