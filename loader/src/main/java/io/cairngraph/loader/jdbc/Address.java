package io.cairngraph.loader.jdbc;

import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.TextType;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is, and as whom to read it. It never holds a password. */
public record Address(
        String url, @Nullable String user, @Nullable String schema) {
    public static final String PASSWORD_VARIABLE = "CAIRN_JDBC_PASSWORD";

    private static final Pattern HAS_PASSWORD =
            Pattern.compile("(?i)(password|passwd|pwd)\\s*=|//[^/?;@:]*:[^/?;@]*@|:thin:[^@/]+/[^@]+@");

    public Address {
        if (HAS_PASSWORD.matcher(url).find()) {
            throw new LoadException("The database's address holds a password, which others could read there. Set "
                    + PASSWORD_VARIABLE + " instead.");
        }
        if (!url.startsWith("jdbc:")) {
            throw new LoadException(
                    "A database's address starts with jdbc:, and " + TextType.quote(url) + " does not.");
        }
    }

    /** With the user and the schema that the options give, if they do. */
    public Address with(LoadOptions options) {
        return new Address(
                url,
                Optional.ofNullable(options.get(LoadOption.JDBC_USER)).orElse(user),
                Optional.ofNullable(options.get(LoadOption.JDBC_SCHEMA)).orElse(schema));
    }
}
