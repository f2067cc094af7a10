package io.cairngraph.server.wire;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A media type, or a range of them from an {@code Accept} header (RFC 9110, sections 8.3.1 and 12.5.1).
 *
 * @param parameters without {@code q}, and without {@code charset}, since all text is sent as UTF-8
 */
record MediaRange(String type, String subtype, Map<String, String> parameters, double quality) {
    private static final String ANY = "*";
    private static final Pattern ELEMENT = Pattern.compile("(?:[^,\"]++|\"(?:[^\"\\\\]++|\\\\.)*+\")++");
    private static final Pattern PARAMETER =
            Pattern.compile(";\\s*+([^=;\\s]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^;\\s]*+))");
    private static final Pattern QUALITY = Pattern.compile("[01](\\.\\d*)?|\\.\\d+");

    static MediaRange parse(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        String name = StringUtils.substringBefore(lower, ';').strip();
        Map<String, String> parameters = new TreeMap<>();
        PARAMETER
                .matcher(lower)
                .results()
                .forEach(found -> parameters.put(found.group(1), found.group(found.group(2) != null ? 2 : 3)));
        parameters.remove("charset");
        String quality = parameters.remove("q");
        return new MediaRange(
                StringUtils.substringBefore(name, '/'),
                // The JDK's HttpURLConnection sends a bare star.
                name.equals(ANY) ? ANY : StringUtils.substringAfter(name, '/'),
                parameters,
                quality != null && QUALITY.matcher(quality).matches() ? Double.parseDouble(quality) : 1);
    }

    /**
     * The offer that the client likes best, or null if it accepts none. Each has the quality of the most specific range that
     * covers it. Ties go to the more specific range, then to the client's order, then to that of the offers.
     */
    static @Nullable String choose(String accept, List<String> offers) {
        if (accept.isBlank()) {
            return offers.get(0);
        } else if (offers.contains(accept)) {
            return accept;
        }
        List<MediaRange> ranges = ELEMENT.matcher(accept)
                .results()
                .map(found -> parse(found.group()))
                .toList();
        Comparator<MediaRange> precedence = Comparator.comparingInt(MediaRange::specificity)
                .thenComparing(ranges::indexOf, Comparator.reverseOrder());
        Comparator<MediaRange> liking =
                Comparator.comparingDouble(MediaRange::quality).thenComparing(precedence);
        String best = null;
        MediaRange bestRange = null;
        for (String offer : offers) {
            MediaRange offered = parse(offer);
            MediaRange range = ranges.stream()
                    .filter(each -> each.covers(offered))
                    .max(precedence)
                    .orElse(null);
            if (range != null && range.quality > 0 && (bestRange == null || liking.compare(range, bestRange) > 0)) {
                best = offer;
                bestRange = range;
            }
        }
        return best;
    }

    private boolean covers(MediaRange offer) {
        // GraphSON has types unless its media type says otherwise.
        Map<String, String> offered = offer.parameters.isEmpty() && offer.subtype.endsWith("json")
                ? Map.of("types", "true")
                : offer.parameters;
        return (type.equals(ANY) || type.equals(offer.type))
                && (subtype.equals(ANY) || subtype.equals(offer.subtype))
                && offered.entrySet().containsAll(parameters.entrySet());
    }

    private int specificity() {
        return (type.equals(ANY) ? 0 : 1) + (subtype.equals(ANY) ? 0 : 1) + parameters.size();
    }

    /** As {@link Formats} spells it. */
    String name() {
        return type + "/" + subtype + ("false".equals(parameters.get("types")) ? ";types=false" : "");
    }
}
