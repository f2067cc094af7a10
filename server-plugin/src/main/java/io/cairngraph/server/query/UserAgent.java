package io.cairngraph.server.query;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/**
 * Which driver a client says that it is.
 *
 * @param line the 7 of 3.7.4, or {@link #UNSTATED}
 */
public record UserAgent(Language language, int line) {
    public static final int UNSTATED = 0;
    public static final int CURRENT = 8;
    public static final UserAgent UNKNOWN = new UserAgent(Language.OTHER, UNSTATED);

    private static final int OLDEST = 5;

    /** Drivers have named themselves since 3.5.5 and 3.6.2. */
    private static final int LAST_NAMELESS = 6;

    private static final Pattern DRIVER =
            Pattern.compile("(?i)\\bgremlin-([a-z]+)\\.(?:v?(\\d{1,3})\\.(\\d{1,3})|NotAvailable)\\b");
    private static final Pattern HINT = Pattern.compile("(?i)(?:([a-z]+)-)?(\\d{1,3})\\.(\\d{1,3})(?:\\..*)?");

    public enum Language {
        JAVA,
        PYTHON,
        JAVASCRIPT,
        GO,
        DOTNET,
        OTHER;

        static Language named(String name) {
            return EnumUtils.getEnumIgnoreCase(Language.class, name, OTHER);
        }
    }

    /**
     * Reads a {@code User-Agent} header.
     *
     * @param webSocket only a driver opens one, so there the name of an HTTP library gives the language away
     * @param hint what the address says under {@code driver}, such as {@code 3.7} or {@code dotnet-3.6}
     */
    public static UserAgent of(String header, boolean webSocket, @Nullable String hint) {
        Matcher driver = DRIVER.matcher(header);
        UserAgent stated = driver.find()
                ? new UserAgent(Language.named(driver.group(1)), lineOf(driver))
                : webSocket ? ofLibrary(header) : UNKNOWN;
        if (hint == null) {
            return stated;
        }
        Matcher hinted = HINT.matcher(hint);
        if (!hinted.matches()) {
            throw RequestException.invalid("driver must be a version such as 3.7, or such as dotnet-3.6.");
        }
        return new UserAgent(
                hinted.group(1) == null ? stated.language : Language.named(hinted.group(1)), lineOf(hinted));
    }

    private static UserAgent ofLibrary(String header) {
        if (header.contains("aiohttp/")) {
            return new UserAgent(Language.PYTHON, LAST_NAMELESS);
        } else if (header.startsWith("Go-http-client/")) {
            return new UserAgent(Language.GO, LAST_NAMELESS);
        }
        // Any version of npm's driver passes on the name of a runtime that has one.
        return header.matches("node|(Node\\.js|Mozilla|Deno|Bun)/.*")
                ? new UserAgent(Language.JAVASCRIPT, UNSTATED)
                : UNKNOWN;
    }

    private static int lineOf(Matcher version) {
        if (version.group(2) == null) {
            // Only the first drivers that named themselves had to look their version up, and could fail to.
            return LAST_NAMELESS;
        }
        return Integer.parseInt(version.group(2)) > 3
                ? CURRENT
                : Math.max(OLDEST, Math.min(CURRENT, Integer.parseInt(version.group(3))));
    }

    public boolean isBefore(int other) {
        return line != UNSTATED && line < other;
    }
}
