package io.cairngraph.loader.table;

import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The label that a file's name gives to rows that have none. */
public final class FileLabels {
    private static final Pattern PART_NUMBER = Pattern.compile("(?i)([-_.]part)?([-_.]\\d+){1,9}$|[-_.]part\\d+$");

    /** How Spark, Hive, DuckDB and Arrow name the parts of a table, whose own name is that of their folder. */
    private static final Pattern PART =
            Pattern.compile("(?i)part([-_.]\\d.*)?|data_\\d+|\\d+_\\d+|\\p{XDigit}{32}-\\d+");

    private static final Pattern SAYS_NOTHING =
            Pattern.compile("(?i)|nodes?|vertices|vertex|edges?|edge_?list|relationships?|rels|links|data|graph|part");

    private FileLabels() {}

    public static String withoutPart(String stem) {
        return PART_NUMBER.matcher(StringUtils.removeEnd(stem, ".snappy")).replaceFirst("");
    }

    /** The name of the table that a file is, or is a part of. */
    public static String tableOf(InputFile file) {
        Path folder = file.path().toAbsolutePath().normalize().getParent();
        while (folder != null && String.valueOf(folder.getFileName()).contains("=")) {
            folder = folder.getParent();
        }
        return PART.matcher(file.stem()).matches() && folder != null && folder.getFileName() != null
                ? StringUtils.substringBefore(folder.getFileName().toString(), '.')
                : withoutPart(file.stem());
    }

    /** Null if the option is not given and the name, like {@code nodes.csv}, tells nothing. */
    public static @Nullable String of(String stem, LoadOption<String> option, LoadOptions options) {
        String given = options.get(option);
        String name = withoutPart(stem);
        return given != null ? given : SAYS_NOTHING.matcher(name).matches() ? null : name;
    }
}
