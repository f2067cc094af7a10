package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The label that a file's name gives to rows that have none. */
final class FileLabels {
    private static final Pattern PART_NUMBER = Pattern.compile("(?i)([-_.]part)?([-_.]\\d+)+$|[-_.]part\\d+$");
    private static final Pattern SAYS_NOTHING =
            Pattern.compile("(?i)|nodes?|vertices|vertex|edges?|edge_?list|relationships?|rels|links|data|graph|part");

    private FileLabels() {}

    /** Null if the option is not given and the name, like {@code nodes.csv}, tells nothing. */
    static @Nullable String of(String stem, LoadOption<String> option, LoadOptions options) {
        String given = options.get(option);
        String name = PART_NUMBER.matcher(stem).replaceFirst("");
        return given != null ? given : SAYS_NOTHING.matcher(name).matches() ? null : name;
    }
}
