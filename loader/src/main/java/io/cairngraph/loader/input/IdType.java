package io.cairngraph.loader.input;

import java.util.UUID;

/** What an id that is written as text becomes. */
public enum IdType {
    /** A Long where the text is exactly how that number is printed, else a String. */
    AUTO,
    STRING,
    LONG,
    INT,
    UUID;

    public static IdType of(Object id) {
        return id instanceof Long ? LONG : id instanceof Integer ? INT : id instanceof UUID ? UUID : STRING;
    }

    /** Throws {@link IllegalArgumentException} if the text is no such id. */
    public Object parse(String text) {
        return switch (this) {
            case AUTO -> TextType.isPrintedLong(text) ? (Object) Long.valueOf(text) : text;
            case STRING -> text;
            case LONG -> TextType.LONG.parse(text);
            case INT -> TextType.INT.parse(text);
            case UUID -> TextType.UUID.parse(text);
        };
    }
}
